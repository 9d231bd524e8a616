/* Who may join, and as whom. */
#pragma once

#include "base/os/ip_address.h"
#include "server/access/accounts.h"

typedef struct {
    const char *name;
    IpAddress address;
    const char *claim; /* a one-time code, or empty */
    const uint8_t *key;
    size_t players_online;
} Applicant;

/* The account that the key may play under that name, which is made if both are new. NULL, with the
 * refusal, if there is none or no room. It may be online already. Sets verdict->saving if the
 * account has just become this key's. */
Account *account_admit(Sim *sim, const Applicant *applicant, Verdict *verdict);

bool allowlist_is_on(const Sim *sim);
void allowlist_set(Sim *sim, bool on);
bool allowlist_admits(const Sim *sim, const Account *account);

enum { CLAIM_DAYS = 7 };

typedef struct {
    char text[24];
} ClaimCode;

/* The name is valid and free. Nobody has its key until account_assign gives it one. */
Account *account_reserve(Sim *sim, const char *name);
/* For one whose row is damaged: it keeps its name and key, and is otherwise a newcomer's. */
void account_start_anew(Sim *sim, Account *account);
/* Makes the account that key's, which no account has. With NULL, it is nobody's until someone joins
 * with the code that is returned. */
ClaimCode account_assign(Sim *sim, Account *account, const uint8_t *key);
