#include "storage/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "protocol/motion/space.h"
#include "storage/db/folder.h"
#include "storage/db/witnesses.h"
#include "storage/tables/state_row.h"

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
_Static_assert(FORMAT == 1, "read-only opening and a repair must learn of older formats");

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

static void create_tables(Database *database, int64_t format) {
    for (; format < FORMAT; format++) {
        database_run(database, migrations[format]);
    }
    witnesses_add(database);
}

/* No checksum covers the list of tables, so it is compared with a new file's. */
void schema_check_tables(Database *database) {
    Database *model = database_open_in_memory();
    create_tables(model, 0);
    for (Query wanted = query_start(model, "SELECT name, ifnull(sql, '') FROM sqlite_schema");
         query_next(&wanted);) {
        Query query = query_start(database, "SELECT ifnull(sql, '') = ?2 AND (rootpage = 0 OR 1 ="
                                            " (SELECT count(*) FROM sqlite_schema AS other"
                                            "   WHERE other.rootpage = own.rootpage))"
                                            " FROM sqlite_schema AS own WHERE name = ?1");
        const char *name = row_text(&wanted);
        query_text(&query, name);
        query_text(&query, row_text(&wanted));
        bool is_right = database->lacks_witnesses && strstr(name, "witness");
        while (query_next(&query)) {
            is_right = row_integer(&query, 0, 1);
        }
        if (!is_right) {
            database_fail(database, "the definition of %s is damaged: " REPAIR_ADVICE, name);
        }
    }
    memory_check_status(model->failed); /* nothing else can fail in memory */
    database_close(model);
}

void schema_check_age(Database *database, int64_t noted_age) {
    int64_t age = noted_age ? state_read_clock(database).age : 0;
    if (age < noted_age) {
        database_fail(database,
                      "it lacks what a server confirmed in the last %.2f s, so world.db-wal was "
                      "deleted or damaged, or the file replaced: restore a whole backup, or delete "
                      "the file \"" LOCK_FILE "\" to go on without that",
                      (double)(noted_age - age) / TICKS_PER_SECOND);
    }
}

/* Reading every page of a large world would delay its start; its damage shows when it is read. That
 * needs the witnesses, and they must not be made from a damaged table. */
static void check_pages(Database *database) {
    bool is_small =
        database_number(database, "SELECT page_count * page_size FROM pragma_page_count, "
                                  "pragma_page_size") <= CHECKED_AT_START_MAX;
    if ((is_small || database->lacks_witnesses) &&
        database_number(database,
                        "SELECT integrity_check != 'ok' FROM pragma_integrity_check LIMIT 1")) {
        database_fail(database, "the file is damaged: " REPAIR_ADVICE);
    }
}

static void migrate(Database *database, int64_t format) {
    /* The cache holds all the pages of the log, so a rescue can do without that. */
    database_run(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                           "PRAGMA journal_size_limit = 16777216; PRAGMA cache_size = -8192");
    if (database->failed || (format == FORMAT && witnesses_are_there(database))) {
        return;
    }
    database_begin(database);
    create_tables(database, format);
    database_run_format(database, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                        APPLICATION_ID, FORMAT);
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

Database *schema_open(const char *path, bool writable, Error *error) {
    /* Read-only at first, so that what is refused is not touched. */
    Database *database = database_open(path, false, error);
    if (!database) {
        return NULL;
    }
    int64_t format = read_format(database);
    database->lacks_witnesses = !witnesses_are_there(database);
    if (writable) {
        schema_check_tables(database);
        check_pages(database);
        schema_check_age(database, file_watch_noted_age(path));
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
        database = finish_opening(database, error);
    }
    if (database && !(database->watch = file_watch_start(database->sqlite, path, error))) {
        database_close(database);
        return NULL;
    }
    return database;
}

Database *schema_open_reader(const FileWatch *watch, Error *error) {
    if (file_watch_loss(watch)) {
        error_set(error, "%s", file_watch_loss(watch));
        return NULL;
    }
    char *folder = file_watch_folder(watch), *path = text_format("%s/" WORLD_FILE, folder);
    /* Before too, or SQLite would start a log beside whatever is there. */
    Database *database = file_watch_is_at(watch, path) ? database_open(path, false, error) : NULL;
    if (!file_watch_is_at(watch, path)) {
        error_set(error, "%s is no longer the file that the server writes", path);
        database_close(database);
        database = NULL;
    }
    free(path);
    free(folder);
    return database;
}

bool schema_knows_format(uint32_t application, uint32_t format, Error *error) {
    return application != APPLICATION_ID || format <= FORMAT ||
           FAIL(error, NEWER_FORMAT, (long long)format, FORMAT);
}
