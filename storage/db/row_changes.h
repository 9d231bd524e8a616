/* Small changes to rows, kept in order until a commit has taken them. */
#pragma once

#include "base/array.h"
#include "storage/db/database.h"

typedef struct {
    const char *sql; /* a literal */
    Buffer values;
} RowChange;

typedef ARRAY(RowChange) RowChanges;

/* `types` has a letter for each value: i an int64_t, t a text, b Bytes. They are copied. */
void row_changes_add(RowChanges *changes, const char *sql, const char *types, ...);
/* Inside a transaction. */
void row_changes_write(Database *database, const RowChanges *changes);
/* Moves all of `later` to the end of `changes`. */
void row_changes_join(RowChanges *changes, RowChanges *later);
void row_changes_free(RowChanges *changes);
