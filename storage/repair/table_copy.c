#include "storage/repair/table_copy.h"

/* Whether the rowid is bound after the columns, as none of them stands for it. */
static bool names_rowid(const TableCopy *copy) {
    return copy->key_column < 0;
}

/* Reads the table's columns, and returns the statement that inserts a row. Free it with
 * sqlite3_free. */
static char *compose_insert(TableCopy *copy) {
    sqlite3_str *text = sqlite3_str_new(NULL);
    sqlite3_str_appendf(text, "INSERT OR ABORT INTO \"%w\" (", copy->name);
    /* A primary key without an index of its own is the rowid. */
    Query query = query_start(copy->database,
                              "SELECT name, pk AND NOT EXISTS (SELECT 1 FROM pragma_index_list(?1) "
                              "WHERE origin = 'pk') FROM pragma_table_info(?1)");
    query_text(&query, copy->name);
    for (; query_next(&query); copy->width++) {
        sqlite3_str_appendf(text, "%s\"%w\"", copy->width ? ", " : "", row_text(&query));
        copy->key_column = row_integer(&query, 0, 1) ? (int)copy->width : copy->key_column;
    }
    sqlite3_str_appendall(text, names_rowid(copy) ? ", _rowid_) VALUES (?" : ") VALUES (?");
    for (size_t i = 1; i < copy->width + names_rowid(copy); i++) {
        sqlite3_str_appendall(text, ", ?");
    }
    sqlite3_str_appendall(text, ")");
    return memory_checked(sqlite3_str_finish(text));
}

TableCopy table_copy_start(Database *database, const char *name) {
    TableCopy copy = {database, name, .key_column = -1};
    database_run_format(database, "DELETE FROM %s", name);
    char *sql = compose_insert(&copy);
    if (sqlite3_prepare_v2(database->sqlite, sql, -1, &copy.insert, NULL) != SQLITE_OK) {
        database_fail(database, "%s", sqlite3_errmsg(database->sqlite));
    }
    sqlite3_free(sql);
    return copy;
}

bool table_copy_put(TableCopy *copy, const RawRow *row) {
    size_t width = copy->width;
    if (copy->database->failed || row->values.count != width) {
        return false;
    }
    int result = SQLITE_OK;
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
}
