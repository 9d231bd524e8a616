/* All that makes up a game, read at one moment: the stock game, the mods and plugins, and the
 * host's content folders. Nothing is read from disk afterwards. */
#pragma once

#include "server/content/mods/mod.h"

/* Plugins are counted apart. */
enum { MODS_MAX = 256 };

/* Where to read. Each text but the first has a path to a line, or is NULL. */
typedef struct {
    const char *stock;
    const char *parents; /* each folder in one of these is a mod */
    const char *folders; /* each of these is a mod */
    const char *content;
    const Sources *plugins; /* by name; or NULL */
} ModPlaces;

/* In load order: the stock game; mods and plugins by their needs, and then by name; content folders
 * as they were given. It does not change once it is shared. */
typedef struct {
    Mod *items;
    size_t count, capacity;
    int holders;
} Mods;

/* For any thread. NULL on failure. The caller releases them. */
Mods *mods_read(const ModPlaces *places, Error *error);
/* Both are for one thread at a time. The second takes NULL too. */
Mods *mods_hold(Mods *mods);
void mods_release(Mods *mods);

/* The key of the settings file under which each mod has its own. */
#define MOD_SETTINGS_KEY "mod_settings"

/* Before they are shared: takes the host's values from the settings file, and then from `lines` of
 * the form MOD.NAME=VALUE. Each may be NULL. */
bool mods_configure(Mods *mods, const Source *file, const char *lines, Error *error);

/* The mod or plugin of that name, or NULL. */
const Mod *mods_find(const Mods *mods, const char *name);
/* A copy of the content files of them all, each mod a folder, and each with/ that counts another.
 * The caller frees it. */
Sources mods_content(const Mods *mods);
