/* Makes a new world folder from what can be saved of another, which is only read. */
#pragma once

#include "server/tools/mend.h"

/* Lists every problem, where a reply lists the first few. */
#define REPAIR_LOG_FILE "repair.txt"

/* `target` is absent or empty. It appears whole, or not at all. */
ExitStatus repair_world(const WorldChoice *choice, const char *target, RowCounts *counts,
                        Problems *problems, Error *error);

/* Reads the folder's server key, or adds the problem with it. False also if there is none. The
 * caller frees `key` either way. */
bool world_key_read(const char *folder, Buffer *key, Problems *problems);
