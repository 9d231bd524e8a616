/* The key-value store: bans, areas and the like. Each is a text under a kind and a name. */
#pragma once

#include "storage/db/row_changes.h"

/* The text with which a repair marks a value that it could not save. */
#define VALUE_DAMAGED "{\"damaged\":true}"

/* `text` is NULL for a damaged row. */
typedef void (*KeyValueFound)(void *context, const char *kind, const char *name, const Bytes *text);

/* Inside a transaction. */
void key_value_rows_read(Database *database, KeyValueFound found, void *context);
/* With NULL for `text`, removes it. */
void key_value_row_set(RowChanges *changes, const char *kind, const char *name, const char *text);
