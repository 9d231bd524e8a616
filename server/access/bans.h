/* Who may not join: names, whether or not they have ever been used, and ranges of addresses. */
#pragma once

#include "base/os/ip_address.h"
#include "protocol/voxel/player.h"
#include "protocol/wire/messages.h"
#include "server/sim/sim.h"

enum { BANS_MAX = 65536 };

typedef struct {
    char target[IP_RANGE_TEXT_MAX + 1]; /* in lower case: ada, 203.0.113.0/24 or 2001:db8::/64 */
    IpRange range;                      /* of 0 bits for a name */
    int64_t until;                      /* a Unix time, or 0 for good */
    char by[PLAYER_NAME_MAX + 1];
    char reason[CHAT_TEXT_MAX + 1];
} Ban;

typedef ARRAY(Ban) BanList;

/* Sets the first two members. */
bool ban_parse_target(const char *text, Ban *ban, Error *error);
bool ban_covers(const Ban *ban, const char *name, IpAddress address);
bool ban_is_in_force(const Sim *sim, const Ban *ban);
/* What the banned player is told. */
Verdict ban_verdict(const Ban *ban);

/* One that is in force and covers either, or NULL. */
const Ban *bans_find(const Sim *sim, const char *name, IpAddress address);
/* Replaces any of the same target. False if there are too many. */
bool bans_add(Sim *sim, const Ban *ban);
/* False if there was none. */
bool bans_remove(Sim *sim, const char *target);

/* With those that have ended. */
const BanList *bans_all(const Sim *sim);
