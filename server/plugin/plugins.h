/* The Lua plugins of a server. A call that fails is logged, and its plugin is disabled if that
 * goes on; the server carries on. Call from the loop thread. */
#pragma once

#include "server/content/sources.h"
#include "server/game/game.h"

typedef struct Plugins Plugins;

/* For any thread: each NAME.lua of the folder, which may be NULL. */
bool plugins_read(const char *folder, Sources *sources, Error *error);

/* Finds errors of syntax, and runs nothing. */
bool plugins_compile(const Sources *sources, Error *error);

/* `is_reserved` tells the names of the server's own commands. */
Plugins *plugins_start(Game *game, bool (*is_reserved)(const char *command), Error *error);
void plugins_stop(Plugins *plugins);

/* Starts each anew, and ends those that are gone. One whose new text fails keeps its old one
 * running. Returns the names that are running, and the failures. */
struct json_t *plugins_load(Plugins *plugins, const Sources *sources);

/* Reports events, and runs timers and what plugins have put off. Call after each tick. */
void plugins_tick(Plugins *plugins);
