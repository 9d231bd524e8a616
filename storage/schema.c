#include "storage/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "protocol/base/text.h"

enum { APPLICATION_ID = 0x486D6C74 }; /* "Hmlt" */

/* Step n takes a file from format n to n + 1; an empty file is format 0. A step that has been
 * released never changes: append another. docs/architecture.md describes the rows. */
static const char *const migrations[] = {
    "CREATE TABLE profile (id INTEGER PRIMARY KEY CHECK (id = 1), generator INTEGER NOT NULL,"
    "  seed INTEGER NOT NULL, ore_key BLOB NOT NULL, terrain TEXT NOT NULL,"
    "  villages INTEGER NOT NULL, checksum INTEGER NOT NULL DEFAULT 0) STRICT;"
    "CREATE TABLE profile_files (name TEXT PRIMARY KEY, text BLOB NOT NULL) STRICT;"
    "CREATE TABLE blocks (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE) STRICT;"
    "CREATE TABLE items (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE) STRICT;"
    "CREATE TABLE chunks (key INTEGER PRIMARY KEY, blocks BLOB NOT NULL) STRICT;"
    "CREATE TABLE machines (key INTEGER PRIMARY KEY, record BLOB NOT NULL) STRICT;"
    "CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE,"
    "  key BLOB NOT NULL, record BLOB NOT NULL) STRICT;"
    "CREATE TABLE set_aside (source TEXT, key INTEGER, record BLOB, UNIQUE (source, key, record)) "
    "STRICT;"
    "CREATE TABLE advancements (player INTEGER, machine TEXT, PRIMARY KEY (player, machine)) "
    "STRICT;"
    "CREATE TABLE stations (key INTEGER PRIMARY KEY, record BLOB NOT NULL) STRICT;"
    "CREATE TABLE rules (kind TEXT, name TEXT, record BLOB NOT NULL, PRIMARY KEY (kind, name)) "
    "STRICT;"
    "CREATE TABLE history (id INTEGER PRIMARY KEY, time INTEGER NOT NULL, author INTEGER NOT NULL,"
    "  key INTEGER NOT NULL, record BLOB NOT NULL, undone INTEGER NOT NULL DEFAULT 0) STRICT;"
    "CREATE INDEX history_by_key ON history (key);"
    "CREATE INDEX history_by_author ON history (author, time);"
    "CREATE TABLE forceloads (x INTEGER, z INTEGER, PRIMARY KEY (x, z)) STRICT;"
    /* Counting the chunks at every start would take longer the more there are. */
    "CREATE TABLE state (id INTEGER PRIMARY KEY CHECK (id = 1),"
    "  chunk_count INTEGER NOT NULL DEFAULT 0, age INTEGER NOT NULL DEFAULT 0,"
    "  day_offset INTEGER NOT NULL DEFAULT 1000) STRICT;"
    "INSERT INTO state (id) VALUES (1);"
    "CREATE TRIGGER chunk_added AFTER INSERT ON chunks"
    "  BEGIN UPDATE state SET chunk_count = chunk_count + 1; END;"
    "CREATE TRIGGER chunk_removed AFTER DELETE ON chunks"
    "  BEGIN UPDATE state SET chunk_count = chunk_count - 1; END;",
};

enum { CHECKED_AT_START_MAX = 8 << 20 };
enum { FORMAT = COUNT_OF(migrations) };
_Static_assert(FORMAT == 1, "read-only opening and schema_create_like must learn of older formats");

#define NEWER_FORMAT "the world is of format %lld, and this Hamlet reads up to %d: use a newer one"

static int64_t read_format(Database *database) {
    int64_t application = database_number(database, "PRAGMA application_id");
    int64_t format = database_number(database, "PRAGMA user_version");
    if (application != APPLICATION_ID || format < 1) {
        database_fail(database, "this is not a Hamlet world, or it has been emptied");
    } else if (format > FORMAT) {
        database_fail(database, NEWER_FORMAT, (long long)format, FORMAT);
    }
    return format;
}

/* Reading every page of a large world would delay its start; its damage shows when it is read. */
static void check_if_small(Database *database) {
    if (database_number(database,
                        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size") <=
            CHECKED_AT_START_MAX &&
        database_number(database, "SELECT quick_check != 'ok' FROM pragma_quick_check LIMIT 1")) {
        database_fail(database, "the file is damaged: hamlet check --repair saves what it can");
    }
}

static void migrate(Database *database, int64_t format) {
    database_run(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                           "PRAGMA journal_size_limit = 16777216");
    if (database->failed || format == FORMAT) {
        return;
    }
    database_begin(database);
    for (; format < FORMAT; format++) {
        database_run(database, migrations[format]);
    }
    char *stamp =
        text_format("PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID, FORMAT);
    database_run(database, stamp);
    free(stamp);
}

/* A server that was killed in a commit may have left it whole in the log, but not synced. It is
 * part of the world from now on, and a command that finds its change made will confirm it. */
static void sync_log(Database *database) {
    sqlite3_file *log = NULL;
    (void)sqlite3_file_control(database->sqlite, "main", SQLITE_FCNTL_JOURNAL_POINTER, &log);
    if (log && log->pMethods && log->pMethods->xSync(log, SQLITE_SYNC_NORMAL) != SQLITE_OK) {
        database_fail(database, "cannot sync its log: %s", strerror(errno));
    }
}

static Database *finish_opening(Database *database, Error *error) {
    if (!database_end(database, error)) {
        database_close(database);
        return NULL;
    }
    return database;
}

Database *schema_create(const char *path, Error *error) {
    /* It holds the seed and the ore key, so it is not for other users. */
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0640);
    if (file < 0 || close(file) != 0) {
        error_set(error, "cannot create %s: %s", path, strerror(errno));
        return NULL;
    }
    Database *database = database_open(path, true, error);
    if (database) {
        migrate(database, 0);
    }
    return database ? finish_opening(database, error) : NULL;
}

Database *schema_create_like(const char *path, uint32_t application, uint32_t format,
                             Error *error) {
    if (application == APPLICATION_ID && format > FORMAT) {
        error_set(error, NEWER_FORMAT, (long long)format, FORMAT);
        return NULL;
    }
    return schema_create(path, error);
}

Database *schema_open(const char *path, bool writable, Error *error) {
    /* Read-only at first, so that what is refused is not touched. */
    Database *database = database_open(path, false, error);
    if (!database) {
        return NULL;
    }
    int64_t format = read_format(database);
    if (writable) {
        check_if_small(database);
    }
    database = finish_opening(database, error);
    if (!database || !writable) {
        return database;
    }
    database_close(database);
    database = database_open(path, true, error);
    if (database) {
        migrate(database, format);
        sync_log(database);
    }
    return database ? finish_opening(database, error) : NULL;
}
