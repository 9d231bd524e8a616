/* What admins and owners have laid down: bans, areas and the like. Each is a text under a kind and
 * a name. */
#pragma once

#include "storage/row_changes.h"

/* The text with which a repair marks a rule that it could not save. */
#define RULE_DAMAGED "{\"damaged\":true}"

/* `text` is NULL for a damaged row. */
typedef void (*RuleFound)(void *context, const char *kind, const char *name, const Bytes *text);

/* Inside a transaction. */
void rule_rows_read(Database *database, RuleFound found, void *context);
/* With NULL for `text`, removes it. */
void rule_row_set(RowChanges *changes, const char *kind, const char *name, const char *text);
int64_t rule_row_seal_key(const char *kind, const char *name);
