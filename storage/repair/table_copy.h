/* Puts raw rows into a table of a new file, which has rowids. Call inside a transaction. */
#pragma once

#include "base/text.h"
#include "storage/db/database.h"
#include "storage/repair/raw_pages.h"

typedef struct {
    Database *database;
    const char *name;
    size_t width;   /* in columns */
    int key_column; /* that stands for the rowid, or -1 */
    sqlite3_stmt *insert;
} TableCopy;

/* Empties the table. The caller frees the copy. */
TableCopy table_copy_start(Database *database, const char *name);
/* False if the table will not take the row. Any other failure is the database's. */
bool table_copy_put(TableCopy *copy, const RawRow *row);
void table_copy_free(TableCopy *copy);
