/* Who may join, and as whom. */
#pragma once

#include "server/game/game.h"
#include "server/game/verdict.h"

typedef struct {
    const char *name, *address;
    const char *claim; /* a one-time code, or empty */
    const uint8_t *key;
} Applicant;

/* The account that the key may play under that name, which is made if both are new. NULL, with the
 * refusal, if there is none or no room. It may be online already. Sets verdict->saving if the
 * account has just become this key's. */
Account *game_admit(Game *game, const Applicant *applicant, VerdictMessage *verdict);

/* Where a player waits who has not landed yet. */
Vector feet_above(Column column);

Role account_role(const Game *game, const Account *account);
/* Made a moderator or an admin by name, and so let in where others are not. NULL is not. */
bool account_is_staff(const Account *account);
bool allowlist_is_on(const Game *game);
void allowlist_set(Game *game, bool on);
bool allowlist_admits(const Game *game, const Account *account);

enum { CLAIM_DAYS = 7 };

typedef struct {
    char text[24];
} ClaimCode;

/* The name is valid and free. Nobody has its key until account_assign gives it one. */
Account *account_reserve(Game *game, const char *name);
/* For one whose row is damaged: it keeps its name and key, and is otherwise a newcomer's. */
void account_start_anew(Game *game, Account *account);
/* Makes the account that key's, which no account has. With NULL, it is nobody's until someone joins
 * with the code that is returned. */
ClaimCode account_assign(Game *game, Account *account, const uint8_t *key);
