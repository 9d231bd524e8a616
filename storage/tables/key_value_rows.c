#include "storage/tables/key_value_rows.h"

#include <string.h>

#include "storage/db/seal.h"

int64_t key_value_row_seal_key(const char *kind, const char *name) {
    return (int64_t)checksum_of(bytes_of_text(name), checksum_of(bytes_of_text(kind), 0));
}

void key_value_rows_read(Database *database, KeyValueFound found, void *context) {
    for (Query query = query_start_witnessed(
             database, "SELECT kind, name, record FROM rules NOT INDEXED",
             "SELECT kind, name FROM rules INDEXED BY sqlite_autoindex_rules_1 ORDER BY rowid");
         query_next(&query);) {
        const char *kind = row_text(&query), *name = row_text(&query);
        Reader record = unseal_blob(row_blob(&query), key_value_row_seal_key(kind, name));
        if (!database->failed) {
            found(context, kind, name, record.failed ? NULL : &record.rest);
        }
    }
}

void key_value_row_set(RowChanges *changes, const char *kind, const char *name, const char *text) {
    if (!text) {
        row_changes_add(changes, "DELETE FROM rules WHERE kind = ? AND name = ?", "tt", kind, name);
        return;
    }
    Buffer record = {0};
    buffer_append_text(&record, text);
    seal_blob(&record, key_value_row_seal_key(kind, name));
    row_changes_add(changes, "INSERT OR REPLACE INTO rules VALUES (?, ?, ?)", "ttb", kind, name,
                    buffer_bytes(&record));
    buffer_free(&record);
}
