/* When each player was here, and from which addresses. An address is personal data, so it is
 * forgotten `history_days` after its last use. Addresses count as one as they do for limits. */
#pragma once

#include "base/os/ip_address.h"
#include "server/access/accounts.h"
#include "server/report/reply.h"

/* Unix times. Each is 0 if it is not known, as for a player from before they were kept. */
typedef struct {
    int64_t first, last;
} Seen;

/* Call as the player joins, and as they leave. */
void visits_note(Sim *sim, const Account *account, IpAddress address, bool is_first);

Seen visits_seen(const Sim *sim, const Account *account);
/* As an ip_limit_key. False if none is known. */
bool visits_last_address(const Sim *sim, const Account *account, uint64_t *address);
/* A sorted list of the other names that have come from any of the account's addresses. */
json_t *visits_same_address(const Sim *sim, const Account *account);
