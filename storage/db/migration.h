/* From an older format to today's. A migration keeps a copy of the old file, and then converts the
 * world in one transaction, so that it is always whole in one format or the other. */
#pragma once

#include "storage/db/database.h"

/* The copy of the world at `path` in that format. The caller frees it. */
char *migration_copy_path(const char *path, int format);
/* Outside a transaction, on any connection. The copy has all that the log holds, and is on disk. */
bool migration_keep_copy(Database *database, Error *error);
/* Inside a transaction. Converts each row that is of `format` or later, and sound. */
void migration_convert(Database *database, int format);

/* For reading a file that is not migrated: the row's next column, as today's format has it. It
 * lasts until the connection's next row. */
Bytes row_converted(Query *row, const char *table, int64_t key);
