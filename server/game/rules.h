/* Keeps bans, areas and the like in the world file, each as a JSON object under a kind and a name.
 */
#pragma once

#include "server/game/game.h"
#include "server/report/reply.h"

/* Inside a transaction. */
void rules_load(Game *game, Database *database);
void rules_free(Game *game);

/* Takes `rule`, or with NULL removes it. It goes with the next commit, which it asks for. */
void rules_store(Game *game, const char *kind, const char *name, json_t *rule);

/* For kinds that stay JSON in memory too. The first is NULL while there are none. */
json_t *rules_of_kind(const Game *game, const char *kind);
void rules_set(Game *game, const char *kind, const char *name, json_t *rule);

/* A damaged row is loaded as a mark, which is in force in the strictest way that the row could have
 * been, until the row is stored again or removed. Takes NULL too. */
bool rule_is_damaged(const json_t *rule);
/* What follows from a damaged rule, or with the kind "player" from a player's row. */
const char *damage_effect(const char *kind, const char *name);
void report_damaged_row(Game *game, const char *kind, const char *name);

/* The few values that are about the world as a whole. NULL if it was never set. */
json_t *rules_option(const Game *game, const char *name);
void rules_set_option(Game *game, const char *name, json_t *value);
/* Where new players start: the generator's choice, unless an admin has made another. */
Column game_spawn(const Game *game);
