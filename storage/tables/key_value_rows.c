#include "storage/tables/key_value_rows.h"

#include <string.h>

#include "storage/db/audit.h"
#include "storage/db/seal.h"

extern const Table rules_table;

static int64_t key_value_row_seal_key(const char *kind, const char *name) {
    return (int64_t)checksum_of(bytes_of_text(name), checksum_of(bytes_of_text(kind), 0));
}

void key_value_rows_read(Database *database, KeyValueFound found, void *context) {
    for (Query query = query_table(database, &rules_table); query_next(&query);) {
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

static void check_rule(Audit *audit, Query *query) {
    const char *kind = row_text(query), *name = row_text(query);
    Bytes blob = row_blob(query);
    int64_t seal_key = key_value_row_seal_key(kind, name);
    if (database_take_failure(audit->database) || unseal_blob(blob, seal_key).failed) {
        problems_add(audit->problems, PROBLEM_ROW, audit->table, audit->key,
                     text_format("the rule %s %s", kind, name), audit_blob_damage(blob, seal_key));
    }
}

/* Leaving it out would lift a ban, or open an area or a private server. */
static void mark_rule(Mending *mending, Problem *problem) {
    Database *database = mending->database;
    RowChanges changes = {0};
    Query query = query_start(database, "SELECT kind, name FROM rules WHERE rowid = ?");
    query_integer(&query, problem->key);
    while (query_next(&query)) {
        Bytes kind = row_blob(&query), name = row_blob(&query);
        if (kind.size && name.size && text_is_printable((const char *)kind.data, kind.size) &&
            text_is_printable((const char *)name.data, name.size)) {
            query.read = 0;
            const char *kind_text = row_text(&query);
            key_value_row_set(&changes, kind_text, row_text(&query), VALUE_DAMAGED);
            problem_set_outcome(problem, "it is marked as damaged, and what it guarded stays "
                                         "closed: see the command damage list");
        }
    }
    mending_remove_row(mending, problem);
    row_changes_write(database, &changes);
    row_changes_free(&changes);
}

const Table rules_table = {
    "rules",
    "kind TEXT, name TEXT, record BLOB NOT NULL, PRIMARY KEY (kind, name)",
    "kind, name, record",
    /* Any ban or area may be among lost rows, so the world is closed to strangers and edits. */
    .witnesses = {{"sqlite_autoindex_rules_1", "kind, name", "x''",
                   "('option', 'allowlist', x''), ('area', 'unknown', x'')"}},
    .since_format = 1,
    .check = check_rule,
    .mend_row = mark_rule,
};
