/* Who may not join: names, whether or not they have ever been used, and IPv4 addresses or ranges.
 */
#pragma once

#include "server/game/rules.h"
#include "server/game/verdict.h"

enum { BANS_MAX = 65536 };

typedef struct Ban {
    char target[24];        /* in lower case: a name, 203.0.113.7 or 203.0.113.0/24 */
    uint32_t address, mask; /* the mask is 0 for a name */
    int64_t until;          /* a Unix time, or 0 for good */
    char by[PLAYER_NAME_MAX + 1];
    char reason[CHAT_TEXT_MAX + 1];
} Ban;

/* Sets the first three members. */
bool ban_parse_target(const char *text, Ban *ban, Error *error);
bool ban_covers(const Ban *ban, const char *name, const char *address);
bool ban_is_in_force(const Game *game, const Ban *ban);
/* What the banned player is told. */
VerdictMessage ban_verdict(const Ban *ban);

/* One that is in force and covers either, or NULL. */
const Ban *bans_find(const Game *game, const char *name, const char *address);
/* Replaces any of the same target. False if there are too many. */
bool bans_add(Game *game, const Ban *ban);
/* False if there was none. */
bool bans_remove(Game *game, const char *target);

bool bans_load(Game *game, const char *target, json_t *rule);
/* Whatever its terms were, it lasts. */
void bans_load_damaged(Game *game, const char *target);
void bans_free(Game *game);
