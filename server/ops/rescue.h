/* Writes out a world whose files were taken from under the server, from what is still open. */
#pragma once

#include "storage/db/backup.h"

enum { RESCUE_RETRY_S = 20 };

/* Tries beside the world's folder, in it, and in `backup_dir`, which may be NULL. It logs where the
 * world now is. This waits for the disk. */
bool rescue_world(BackupSource *source, const char *backup_dir, Error *error);
