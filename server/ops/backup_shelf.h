/* The folder of scheduled backups. Each is named by its time in UTC and its world's tag, as in
 * 20270131-235900-1a2b3c4d; nothing else there is counted or touched. These wait for the disk. */
#pragma once

#include <time.h>

#include "storage/db/backup.h"

/* When the newest began that is not later than `now`; 0 if there is none. */
time_t backup_shelf_newest(const BackupSource *source, const char *folder, time_t now);
/* Makes one, and only then removes the oldest beyond `keep`, but never the newest that is sound. */
BackupOutcome backup_shelf_add(BackupSource *source, const char *folder, time_t now, int keep,
                               Error *error);
