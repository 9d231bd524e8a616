/* One moment of a world file, with what its log holds, as a plain file of pages. */
#pragma once

#include "storage/db/problems.h"

/* Returns `copy`, which it has made; or `path` itself if SQLite cannot read even its pages, adding
 * a problem if that leaves a log behind. NULL if the fault is not in that file. */
const char *snapshot_take(const char *path, const char *copy, Problems *problems, Error *error);
