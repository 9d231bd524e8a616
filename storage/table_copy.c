#include "storage/table_copy.h"

#include <string.h>

TableCopy table_copy_start(Database *database, const char *name) {
    TableCopy copy = {database, text_copy(name), .key_column = -1};
    Query query = query_start(database, "SELECT wr FROM pragma_table_list(?)");
    query_text(&query, name);
    while (query_next(&query)) {
        copy.has_rowids = !row_integer(&query, 0, 1);
    }
    /* A primary key without an index of its own is the rowid. */
    query = query_start(
        database, copy.has_rowids
                      ? "SELECT printf('\"%w\"', name), pk AND NOT EXISTS (SELECT 1 FROM "
                        "pragma_index_list(?1) WHERE origin = 'pk') FROM pragma_table_info(?1)"
                      : "SELECT printf('\"%w\"', name), 0 FROM pragma_index_xinfo(?1)");
    query_text(&query, name);
    while (query_next(&query)) {
        ARRAY_PUSH(&copy.columns, text_copy(row_text(&query)));
        copy.key_column = row_integer(&query, 0, 1) ? (int)copy.columns.count - 1 : copy.key_column;
    }
    char *sql = memory_checked(sqlite3_mprintf("DELETE FROM \"%w\"", name));
    database_run(database, sql);
    sqlite3_free(sql);
    return copy;
}

static bool names_rowid(const TableCopy *copy) {
    return copy->has_rowids && copy->key_column < 0;
}

/* A record that is older than some columns lacks them, and they take their defaults. */
static int prepare(TableCopy *copy, size_t width) {
    sqlite3_str *text = sqlite3_str_new(NULL);
    sqlite3_str_appendf(text, "INSERT OR ABORT INTO \"%w\" (", copy->name);
    for (size_t i = 0; i < width; i++) {
        sqlite3_str_appendf(text, "%s%s", i ? ", " : "", copy->columns.items[i]);
    }
    sqlite3_str_appendall(text, names_rowid(copy) ? ", _rowid_) VALUES (?" : ") VALUES (?");
    for (size_t i = 1; i < width + names_rowid(copy); i++) {
        sqlite3_str_appendall(text, ", ?");
    }
    sqlite3_str_appendall(text, ")");
    char *sql = memory_checked(sqlite3_str_finish(text));
    (void)sqlite3_finalize(copy->insert); /* which only repeats the statement's last error */
    int result = sqlite3_prepare_v2(copy->database->sqlite, sql, -1, &copy->insert, NULL);
    sqlite3_free(sql);
    copy->insert_width = width;
    return result;
}

bool table_copy_put(TableCopy *copy, const RawRow *row) {
    size_t width = row->values.count;
    if (copy->database->failed || width > copy->columns.count) {
        return false;
    }
    int result = width == copy->insert_width ? SQLITE_OK : prepare(copy, width);
    const RawValue key = {SQLITE_INTEGER, row->key};
    for (size_t i = 0; i < width + names_rowid(copy) && result == SQLITE_OK; i++) {
        bool is_key = i == width || (int)i == copy->key_column;
        result = raw_value_bind(is_key ? &key : &row->values.items[i], copy->insert, (int)i + 1);
    }
    result = result == SQLITE_OK ? sqlite3_step(copy->insert) : result;
    if (result != SQLITE_DONE && result != SQLITE_CONSTRAINT && result != SQLITE_MISMATCH) {
        database_fail(copy->database, "%s", sqlite3_errmsg(copy->database->sqlite));
    }
    (void)sqlite3_reset(copy->insert); /* which only repeats the step's error */
    return result == SQLITE_DONE;
}

void table_copy_free(TableCopy *copy) {
    (void)sqlite3_finalize(copy->insert);
    text_list_free(&copy->columns);
    free(copy->name);
}
