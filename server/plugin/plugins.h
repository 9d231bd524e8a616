/* The Lua plugins of a server. They fail closed: what a plugin is asked and does not answer is
 * refused. Call from the loop thread. */
#pragma once

#include "server/content/files/sources.h"
#include "server/game/game.h"

/* Before a command's name, it means the server's own, even if a plugin has one of that name. */
#define BUILT_IN_PREFIX "hamlet:"

typedef struct Plugins Plugins;

/* Finds errors of syntax, and runs nothing. */
bool plugins_compile(const Sources *sources, Error *error);

/* `is_built_in` tells the names of the server's own commands. */
Plugins *plugins_start(Game *game, bool (*is_built_in)(const char *command), Error *error);
void plugins_stop(Plugins *plugins);

/* Replaces all plugins with these; or, if one of these fails, none. Returns their part of the reply
 * to `reload`. It may end sessions. */
struct json_t *plugins_load(Plugins *plugins, const Sources *sources);
/* The names of those that had to be stopped. Takes NULL too. */
struct json_t *plugins_stopped(const Plugins *plugins);
/* Warns of each store in the world that is for none of these. */
void plugins_log_unused_stores(const Game *game, const Sources *sources);

/* Reports events, and runs timers and what plugins have put off. Call after each tick. */
void plugins_tick(Plugins *plugins);
