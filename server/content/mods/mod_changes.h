/* How the mods on disk differ from those that a server runs. Its content stays as it was at the
 * start, while `reload` replaces the Lua and the settings. */
#pragma once

#include "server/content/mods/mods.h"

/* The names of the mods, and the paths of the content folders, whose content is no longer that of
 * `started`. It reads the content folders anew, so `fresh` needs none. */
json_t *mods_changed_content(const Mods *started, const Mods *fresh);
/* Takes from `fresh`, which is not shared yet, each new mod that has content or needs such a one,
 * and appends its name. Fails if a mod that is `running` needs one of them, or has dropped a need
 * on which content may rest. */
bool mods_drop_waiting(Mods *fresh, const Mods *started, const Mods *running, json_t *names,
                       Error *error);
/* Appends "MOD.NAME" for each setting that differs. */
void mods_changed_settings(const Mods *before, const Mods *after, json_t *names);

/* An object with the version of each mod in force: those that are `running`, and those that are
 * gone but for their content. */
json_t *mods_versions(const Mods *started, const Mods *running);
