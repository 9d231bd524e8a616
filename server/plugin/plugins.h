/* The Lua plugins of a server. They fail closed: what a plugin is asked and does not answer is
 * refused. Call from the loop thread. */
#pragma once

#include "server/command/command.h"
#include "server/content/mods/mods.h"

typedef struct Plugins Plugins;
typedef struct ApiPart ApiPart;

/* Finds errors of syntax, and runs nothing. */
bool plugins_compile(const Mods *mods, Error *error);

/* They listen to the shell's world, and add commands to it. `api` ends with NULL. */
Plugins *plugins_start(Shell *shell, const ApiPart *const *api, Error *error);
void plugins_stop(Plugins *plugins);

/* Replaces all plugins with the Lua of these; or, if one of them fails, none. Returns their part of
 * the reply to `reload`. It may end sessions. */
json_t *plugins_load(Plugins *plugins, Mods *mods);
/* Of the last load that succeeded, or NULL. Takes NULL too. */
Mods *plugins_mods(const Plugins *plugins);
/* The names of those that had to be stopped. Takes NULL too. */
json_t *plugins_stopped(const Plugins *plugins);
/* What a mod's Lua has cost since it was started. */
typedef struct {
    char name[BLOCK_WORD_MAX + 1];
    uint64_t calls, failures, total_us, memory_bytes;
    uint64_t us_per_tick; /* in the last 10 seconds */
} ModCosts;

/* False past the last. Takes NULL too. */
bool plugins_costs(const Plugins *plugins, size_t index, ModCosts *costs);
/* Whether a command that one of them ran is under way. Takes NULL too. */
bool plugins_are_busy(const Plugins *plugins);
/* Warns of each store in the world that is for none of these. */
void plugins_log_unused_stores(const Sim *sim, const Mods *mods);

/* Reports events, and runs timers and what plugins have put off. Call after each tick. */
void plugins_tick(Plugins *plugins);
/* Goes on with what plugins have started, and hands them its results. Call in each pass. */
void plugins_pass(Plugins *plugins);

/* In plugin_files.c. Finds the plugins in a folder. */

/* For any thread: each NAME.lua of the folder, which may be NULL. It fails for a file that is
 * plainly meant as a plugin and would not run, and logs what else it skips. */
bool plugins_read(const char *folder, Sources *sources, Error *error);
