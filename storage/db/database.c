#include "storage/db/database.h"

#include <inttypes.h>
#include <libgen.h>
#include <string.h>
#include <unistd.h>

#include "base/numbers.h"
#include "base/text.h"

/* Readers wait only while a crashed world's log is being recovered, or the last writer closes. */
enum { BUSY_TIMEOUT_MS = 5000 };

void database_fail(Database *database, const char *format, ...) {
    if (database->failed) {
        return;
    }
    Error cause;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&cause, format, arguments);
    va_end(arguments);
    error_set(&database->error, "%s: %s", database->path, cause.message);
    database->failed = true;
    database->result = SQLITE_CORRUPT;
}

bool database_found_damage(const Database *database) {
    return database->result == SQLITE_CORRUPT || database->result == SQLITE_NOTADB;
}

const char *database_take_failure(Database *database) {
    const char *message = database->error.message;
    size_t path_size = strlen(database->path) + strlen(": ");
    const char *cause = database->failed ? message + MIN_OF(path_size, strlen(message)) : NULL;
    database->failed = false;
    return cause;
}

static void check(Database *database, int result) {
    if (result != SQLITE_OK && !database->failed) {
        int number = sqlite3_system_errno(database->sqlite);
        bool from_system = number && (result == SQLITE_IOERR || result == SQLITE_CANTOPEN);
        const char *more = from_system                ? strerror(number)
                           : result == SQLITE_CORRUPT ? REPAIR_ADVICE
                                                      : NULL;
        database_fail(database, "%s%s%s", sqlite3_errmsg(database->sqlite), more ? ": " : "",
                      more ? more : "");
        database->result = result;
    }
}

/* At the first read of an empty file SQLite deletes its log, which may be all that is left. */
static void refuse_if_empty(Database *database) {
    sqlite3_file *file = NULL;
    sqlite3_int64 size = 0;
    check(database,
          sqlite3_file_control(database->sqlite, "main", SQLITE_FCNTL_FILE_POINTER, &file));
    if (file && file->pMethods && file->pMethods->xFileSize(file, &size) == SQLITE_OK && !size) {
        database_fail(database, "the file has been emptied: restore a backup");
    }
}

/* SQLite itself would say that there is no such file. */
static void refuse_if_too_deep(Database *database) {
    size_t most = (size_t)sqlite3_vfs_find(NULL)->mxPathname - strlen("-journal");
    char *full = realpath(database->path, NULL);
    if (full && strlen(full) > most) {
        database_fail(database, "SQLite takes a full path of at most %zu bytes", most);
    }
    free(full);
}

char *database_plain_path(const char *path) {
    return text_format("%s%s", path[0] == '/' ? "" : "./", path);
}

static bool has_companion(const char *path, const char *ending) {
    char *companion = text_format("%s%s", path, ending);
    bool found = access(companion, F_OK) == 0;
    free(companion);
    return found;
}

/* A reader needs the log and its index, or the right to create them. Without either, no server has
 * the world open, and it can be read without locks. */
static bool is_frozen(const char *path) {
    char *copy = text_copy(path);
    bool is_writable = access(dirname(copy), W_OK) == 0;
    free(copy);
    return !is_writable && !(has_companion(path, "-wal") && has_companion(path, "-shm"));
}

static void open_frozen(Database *database) {
    bool has_log = has_companion(database->path, "-wal");
    Buffer uri = {0};
    buffer_append_text(&uri, "file:");
    for (const char *letter = database->path; *letter; letter++) {
        char escape[4];
        text_print(escape, sizeof escape, "%%%02x", (unsigned char)*letter);
        buffer_append_text(&uri, escape);
    }
    buffer_append_text(&uri, has_log ? "?vfs=unix-none" : "?immutable=1");
    check(database,
          sqlite3_open_v2(buffer_finish_text(&uri), &database->sqlite,
                          SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL));
    buffer_free(&uri);
    database_run(database, "PRAGMA locking_mode = EXCLUSIVE"); /* keeps the log's index in memory */
}

Database *database_open(const char *path, bool writable, Error *error) {
    Database *database = NEW(Database);
    database->path = text_copy(path);
    refuse_if_too_deep(database);
    if (!writable && is_frozen(path)) {
        open_frozen(database);
    } else {
        int mode = writable ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
        char *plain = database_plain_path(path);
        check(database,
              sqlite3_open_v2(plain, &database->sqlite, mode | SQLITE_OPEN_NOMUTEX, NULL));
        free(plain);
    }
    if (!database->failed && !writable) {
        refuse_if_empty(database);
    }
    if (database->failed) {
        *error = database->error;
        database_close(database);
        return NULL;
    }
    check(database, sqlite3_busy_timeout(database->sqlite, BUSY_TIMEOUT_MS));
    return database;
}

Database *database_open_in_memory(void) {
    Database *database = NEW(Database);
    database->path = text_copy(":memory:");
    check(database, sqlite3_open(database->path, &database->sqlite));
    return database;
}

void database_close(Database *database) {
    if (!database) {
        return;
    }
    size_t cursor = 0;
    for (sqlite3_stmt *statement; (statement = map_next(&database->statements, &cursor));) {
        (void)sqlite3_finalize(statement); /* which only repeats the statement's last error */
    }
    file_watch_stop(database->watch);
    /* If folding the log into the file fails, the log stays, and the next opening reads it. */
    (void)sqlite3_close_v2(database->sqlite);
    map_free(&database->statements);
    compressor_free(&database->compressor);
    buffer_free(&database->scratch);
    free(database->path);
    free(database);
}

void database_run(Database *database, const char *sql) {
    if (!database->failed) {
        check(database, sqlite3_exec(database->sqlite, sql, NULL, NULL, NULL));
    }
}

void database_run_format(Database *database, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *sql = memory_checked(sqlite3_vmprintf(format, arguments));
    va_end(arguments);
    database_run(database, sql);
    sqlite3_free(sql);
}

static void run_literal(Database *database, const char *sql) {
    Query query = query_start(database, sql);
    query_run(&query);
}

void database_begin(Database *database) {
    run_literal(database, "BEGIN");
}

bool database_end(Database *database, Error *error) {
    if (!sqlite3_get_autocommit(database->sqlite)) {
        run_literal(database, "COMMIT");
    }
    if (!database->failed) {
        return true;
    }
    *error = database->error;
    database->failed = false;
    if (!sqlite3_get_autocommit(database->sqlite)) {
        /* Should this fail too, the next BEGIN fails, and it is tried again. */
        (void)sqlite3_exec(database->sqlite, "ROLLBACK", NULL, NULL, NULL);
    }
    return false;
}

int64_t database_number(Database *database, const char *sql) {
    int64_t number = 0;
    for (Query query = query_start(database, sql); query_next(&query);) {
        number = row_integer(&query, INT64_MIN, INT64_MAX);
    }
    return number;
}

bool database_has(Database *database, const char *name) {
    Query query = query_start(database, "SELECT 1 FROM main.sqlite_schema WHERE name = ?");
    query_text(&query, name);
    bool found = false;
    while (query_next(&query)) {
        found = true;
    }
    return found;
}

bool database_copy(Database *database, const char *to, Error *error) {
    char *plain = database_plain_path(to);
    Query query = query_start(database, "VACUUM INTO ?");
    query_text(&query, plain);
    query_run(&query);
    free(plain);
    return database_end(database, error);
}

static Query prepare(Database *database, const void *identity, const char *sql) {
    sqlite3_stmt *statement = map_get(&database->statements, (uintptr_t)identity);
    if (!statement && !database->failed) {
        check(database, sqlite3_prepare_v3(database->sqlite, sql, -1, SQLITE_PREPARE_PERSISTENT,
                                           &statement, NULL));
        if (statement) {
            map_put(&database->statements, (uintptr_t)identity, statement);
        }
    }
    return (Query){database, statement};
}

Query query_start(Database *database, const char *sql) {
    return prepare(database, sql, sql);
}

Query query_start_format(Database *database, const void *identity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *sql = memory_checked(sqlite3_vmprintf(format, arguments));
    va_end(arguments);
    Query query = prepare(database, identity, sql);
    sqlite3_free(sql);
    return query;
}

Query query_table(Database *database, const Table *table) {
    const Witness *witness = &table->witnesses[0];
    Query query = query_start_format(database, &table->columns, "SELECT %s FROM %s NOT INDEXED",
                                     table->columns, table->name);
    if (witness->index && (!database->lacks_witnesses || database_has(database, witness->index))) {
        query.witness =
            query_start_format(database, witness, "SELECT %s FROM %s INDEXED BY %s ORDER BY rowid",
                               witness->columns, table->name, witness->index)
                .statement;
    }
    return query;
}

Query query_start_witnessed(Database *database, const char *sql, const char *witness_sql) {
    Query query = query_start(database, sql);
    query.witness = database->lacks_witnesses ? NULL : query_start(database, witness_sql).statement;
    return query;
}

void query_integer(Query *query, int64_t value) {
    if (!query->database->failed) {
        check(query->database, sqlite3_bind_int64(query->statement, ++query->bound, value));
    }
    if (!query->database->failed && query->witness) {
        check(query->database, sqlite3_bind_int64(query->witness, query->bound, value));
    }
}

void query_text(Query *query, const char *text) {
    if (!query->database->failed) {
        check(query->database,
              sqlite3_bind_text(query->statement, ++query->bound, text, -1, SQLITE_STATIC));
    }
}

void query_blob(Query *query, Bytes bytes) {
    if (!query->database->failed) {
        const void *data = bytes.size ? (const void *)bytes.data : ""; /* NULL would bind NULL */
        check(query->database, sqlite3_bind_blob64(query->statement, ++query->bound, data,
                                                   bytes.size, SQLITE_STATIC));
    }
}

static bool step(Database *database, sqlite3_stmt *statement) {
    int result = database->failed ? SQLITE_DONE : sqlite3_step(statement);
    check(database, result == SQLITE_ROW || result == SQLITE_DONE ? SQLITE_OK : result);
    return result == SQLITE_ROW;
}

static Bytes column_bytes(sqlite3_stmt *statement, int column) {
    const uint8_t *data = sqlite3_column_blob(statement, column);
    return (Bytes){data, data ? (size_t)sqlite3_column_bytes(statement, column) : 0};
}

static bool column_agrees(const Query *query, int column) {
    int type = sqlite3_column_type(query->statement, column);
    if (type != sqlite3_column_type(query->witness, column)) {
        return false;
    }
    if (type == SQLITE_INTEGER) {
        return sqlite3_column_int64(query->statement, column) ==
               sqlite3_column_int64(query->witness, column);
    }
    Bytes own = column_bytes(query->statement, column),
          other = column_bytes(query->witness, column);
    return bytes_same(own, other);
}

static bool witness_agrees(const Query *query, bool has_row) {
    bool agrees = step(query->database, query->witness) == has_row;
    for (int i = 0; has_row && agrees && i < sqlite3_column_count(query->witness); i++) {
        agrees = column_agrees(query, i);
    }
    return agrees;
}

bool query_next(Query *query) {
    query->read = 0;
    bool has_row = step(query->database, query->statement);
    if (query->witness && !witness_agrees(query, has_row)) {
        database_fail(query->database,
                      "the file is damaged, as a table and its index disagree: " REPAIR_ADVICE);
    }
    if (has_row && !query->database->failed) {
        return true;
    }
    query_stop(query);
    return false;
}

void query_stop(Query *query) {
    (void)sqlite3_reset(query->statement); /* each only repeats its step's error */
    (void)sqlite3_reset(query->witness);
}

void query_run(Query *query) {
    while (query_next(query)) {
    }
}

static void fail_column(Query *query, int column) {
    database_fail(query->database, "a stored value of \"%s\" is damaged",
                  sqlite3_column_name(query->statement, column));
}

int64_t row_integer(Query *query, int64_t min, int64_t max) {
    int column = query->read++;
    bool is_integer = sqlite3_column_type(query->statement, column) == SQLITE_INTEGER;
    int64_t value = sqlite3_column_int64(query->statement, column);
    if (!is_integer || value < min || value > max) {
        fail_column(query, column);
        return min;
    }
    return value;
}

const char *row_text(Query *query) {
    int column = query->read++;
    const char *text = (const char *)sqlite3_column_text(query->statement, column);
    if (!text || !text_is_printable(text, (size_t)sqlite3_column_bytes(query->statement, column))) {
        fail_column(query, column);
        return "";
    }
    return text;
}

Bytes row_blob(Query *query) {
    return column_bytes(query->statement, query->read++);
}

void row_fixed(Query *query, void *out, size_t size) {
    Bytes bytes = row_blob(query);
    if (bytes.data && bytes.size == size) {
        memcpy(out, bytes.data, size);
    } else {
        fail_column(query, query->read - 1);
    }
}
