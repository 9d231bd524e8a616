#include "storage/schema.h"

#include "protocol/base/text.h"

enum { APPLICATION_ID = 0x486D6C74 }; /* "Hmlt" */

/* Step n takes a file from format n to n + 1; an empty file is format 0. A step that has been
 * released never changes: append another. docs/architecture.md describes the rows. */
static const char *const migrations[] = {
    "CREATE TABLE profile (id INTEGER PRIMARY KEY CHECK (id = 1), generator INTEGER NOT NULL,"
    "  seed INTEGER NOT NULL, ore_key BLOB NOT NULL, terrain TEXT NOT NULL,"
    "  villages INTEGER NOT NULL) STRICT;"
    "CREATE TABLE profile_files (name TEXT PRIMARY KEY, text BLOB NOT NULL) STRICT;"
    "CREATE TABLE blocks (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE) STRICT;"
    "CREATE TABLE items (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE) STRICT;"
    "CREATE TABLE chunks (key INTEGER PRIMARY KEY, blocks BLOB NOT NULL) STRICT;"
    "CREATE TABLE machines (key INTEGER PRIMARY KEY, record BLOB NOT NULL) STRICT;"
    "CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE,"
    "  key BLOB NOT NULL UNIQUE, mode INTEGER NOT NULL, x INTEGER NOT NULL, y INTEGER NOT NULL,"
    "  z INTEGER NOT NULL, yaw INTEGER NOT NULL, pitch INTEGER NOT NULL,"
    "  landed INTEGER NOT NULL, selected INTEGER NOT NULL, slots BLOB NOT NULL) STRICT;"
    "CREATE TABLE advancements (player INTEGER, machine TEXT, PRIMARY KEY (player, machine)) "
    "STRICT;"
    "CREATE TABLE stations (key INTEGER PRIMARY KEY, record BLOB NOT NULL) STRICT;"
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

enum { FORMAT = COUNT_OF(migrations) };

static int64_t read_format(Database *database) {
    int64_t application = database_number(database, "PRAGMA application_id");
    int64_t format = database_number(database, "PRAGMA user_version");
    bool empty = database_number(database, "SELECT count(*) FROM sqlite_schema") == 0;
    if (empty) {
        return 0;
    }
    if (application != APPLICATION_ID || format < 1) {
        database_fail(database, "this is not a Hamlet world");
    } else if (format > FORMAT) {
        database_fail(database,
                      "the world is of format %lld, and this Hamlet reads up to %d: "
                      "use a newer one",
                      (long long)format, FORMAT);
    }
    return format;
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

Database *schema_open(const char *path, bool writable, Error *error) {
    Database *database = database_open(path, writable, error);
    if (!database) {
        return NULL;
    }
    int64_t format = read_format(database);
    if (writable) {
        migrate(database, format);
    } else if (format < FORMAT) {
        database_fail(database, "the world is empty or of an older format: serve it once first");
    }
    if (!database_end(database, error)) {
        database_close(database);
        return NULL;
    }
    return database;
}
