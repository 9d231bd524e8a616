/* What a backup holds beside the world: the mods, content folders and plugins, as they are loaded.
 */
#pragma once

#include <stdatomic.h>

#include "server/content/mods/mods.h"

/* Nothing in it changes, so any thread may read it. */
typedef struct {
    const Mods *started;                        /* for the content */
    Mods *running;                              /* for the Lua */
    const char *config, *network, *certificate; /* the host's files, which it does not hold */
    bool has_mod_flags;
} BackupMods;

/* Writes them, and a restore.txt, into a backup's folder; with none of either kind, nothing. On
 * failure, or once `cancelled`, it leaves none of them. */
bool backup_mods_write(const BackupMods *mods, const char *folder, const atomic_bool *cancelled,
                       Error *error);
/* Adds `holds` and `missing` to the reply, where there is something to say. */
void backup_mods_describe(const BackupMods *mods, json_t *reply);
