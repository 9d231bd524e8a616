#include "storage/db/schema.h"

#include <errno.h>
#include <string.h>

#include "base/text.h"
#include "protocol/motion/space.h"
#include "storage/db/folder.h"
#include "storage/db/migration.h"

enum { APPLICATION_ID = 0x486D6C74 }; /* "Hmlt" */

enum { CHECKED_AT_START_MAX = 8 << 20 };

#define NEWER_FORMAT "the world is of format %lld, and this Hamlet reads up to %d: use a newer one"

static void read_format(Database *database) {
    int64_t application = database_number(database, "PRAGMA application_id");
    int64_t format = database_number(database, "PRAGMA user_version");
    if (application != APPLICATION_ID || format < 1) {
        database_fail(database, "this is not a Hamlet world, or it has been emptied");
    } else if (format > database->schema->format) {
        database_fail(database, NEWER_FORMAT, (long long)format, database->schema->format);
    }
    database->format = (int)format;
}

/* Whether the file is merely older than the table. */
static bool is_yet_to_have(Database *database, const Table *table) {
    return (!table->since_format || table->since_format > database->format) &&
           !database_has(database, table->name);
}

static void create_table(Database *database, const Table *table, const char *kind) {
    database_run_format(database, "CREATE %s %s (%s) STRICT; %s", kind, table->name,
                        table->definition, table->more_sql ? table->more_sql : "");
}

/* Reads all of the table for each. */
static void add_witnesses(Database *database, const Table *table) {
    for (int i = 0; i < WITNESSES_MAX && table->witnesses[i].index; i++) {
        const Witness *it = &table->witnesses[i];
        if (!text_starts_with(it->index, "sqlite_") && !database_has(database, it->index)) {
            database_run_format(database, "CREATE INDEX IF NOT EXISTS %s ON %s (%s)", it->index,
                                table->name, it->columns);
        }
    }
}

/* Witnesses come last, so that each table starts on the same page in every new file. */
static void add_tables(Database *database) {
    EACH_TABLE (table, database->schema) {
        if (is_yet_to_have(database, table)) {
            create_table(database, table, "TABLE");
        }
    }
    EACH_TABLE (table, database->schema) {
        add_witnesses(database, table);
    }
}

/* A table that the file is yet to have gets an empty stand-in, which this connection alone sees. */
static void note_what_it_lacks(Database *database) {
    EACH_TABLE (table, database->schema) {
        if (is_yet_to_have(database, table)) {
            database_run(database, database->lacks_tables ? "" : "PRAGMA temp_store = MEMORY");
            database->lacks_tables = true;
            create_table(database, table, "TEMP TABLE");
            add_witnesses(database, table);
            continue;
        }
        for (int i = 0; i < WITNESSES_MAX && table->witnesses[i].index; i++) {
            database->lacks_witnesses |= !database_has(database, table->witnesses[i].index);
        }
    }
}

static bool may_lack(Database *database, const char *table_name, const char *name) {
    EACH_TABLE (table, database->schema) {
        if (strcmp(table->name, table_name) != 0) {
            continue;
        }
        for (int i = 0; i < WITNESSES_MAX && table->witnesses[i].index; i++) {
            if (strcmp(table->witnesses[i].index, name) == 0 &&
                !text_starts_with(name, "sqlite_")) {
                return true;
            }
        }
        return is_yet_to_have(database, table);
    }
    return false;
}

/* No checksum covers the list of tables, so it is compared with a new file's. */
void schema_check_tables(Database *database) {
    Database *model = database_open_in_memory();
    model->schema = database->schema;
    add_tables(model);
    for (Query wanted =
             query_start(model, "SELECT tbl_name, name, ifnull(sql, '') FROM sqlite_schema");
         query_next(&wanted);) {
        Query query = query_start(database, "SELECT ifnull(sql, '') = ?2 AND (rootpage = 0 OR 1 ="
                                            " (SELECT count(*) FROM sqlite_schema AS other"
                                            "   WHERE other.rootpage = own.rootpage))"
                                            " FROM sqlite_schema AS own WHERE name = ?1");
        const char *table = row_text(&wanted), *name = row_text(&wanted);
        query_text(&query, name);
        query_text(&query, row_text(&wanted));
        bool is_right = may_lack(database, table, name);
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
    int64_t age = noted_age ? database->schema->read_age(database) : 0;
    if (age < noted_age) {
        database_fail(database,
                      "it lacks what a server confirmed in the last %.2f s, so world.db-wal was "
                      "deleted or damaged, or the file replaced: restore a whole backup, or delete "
                      "the file \"" LOCK_FILE "\" to go on without that",
                      (double)(noted_age - age) / TICKS_PER_SECOND);
    }
}

static bool is_up_to_date(const Database *database) {
    return database->format == database->schema->format && !database->lacks_tables &&
           !database->lacks_witnesses;
}

/* Reading every page of a large world would delay its start; its damage shows when it is read. But
 * witnesses must not be made from a damaged table, and a table that damage hides is not a new one.
 */
static void check_pages(Database *database) {
    bool is_small =
        database_number(database, "SELECT page_count * page_size FROM pragma_page_count, "
                                  "pragma_page_size") <= CHECKED_AT_START_MAX;
    if ((is_small || !is_up_to_date(database)) &&
        database_number(database,
                        "SELECT integrity_check != 'ok' FROM pragma_integrity_check LIMIT 1")) {
        database_fail(database, "the file is damaged: " REPAIR_ADVICE);
    }
}

static bool has_log(Database *database) {
    return database_number(database, "SELECT journal_mode = 'wal' FROM pragma_journal_mode");
}

/* A backup has no log yet. Giving it one changes a few bytes of its header, and must not use a
 * rollback journal: one that a crash left would keep read-only connections out. */
static void use_log(Database *database) {
    if (!has_log(database)) {
        database_run(database, "PRAGMA journal_mode = MEMORY; PRAGMA journal_mode = WAL");
        database_number(database, "PRAGMA user_version"); /* the first read opens the log */
    }
    if (!has_log(database)) {
        database_fail(database, "SQLite cannot keep a log on this file system");
    }
}

/* An empty file is of format 0. */
static Database *open_writable(const Schema *schema, const char *path, int format, Error *error) {
    Database *database = database_open(path, true, error);
    if (database) {
        database->schema = schema;
        database->format = format;
        /* The cache holds all the pages of the log, so a rescue can do without that. */
        database_run(database, "PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16777216;"
                               "PRAGMA cache_size = -8192");
        use_log(database);
    }
    return database;
}

/* Leaves its transaction open. */
static void bring_up_to_date(Database *database) {
    database_begin(database);
    add_tables(database);
    migration_convert(database, database->format);
    database->format = database->schema->format;
    database_run_format(database, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                        APPLICATION_ID, database->format);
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

Database *schema_create(const Schema *schema, const char *path, Error *error) {
    Database *database =
        folder_create_file(path, error) ? open_writable(schema, path, 0, error) : NULL;
    if (database) {
        bring_up_to_date(database);
    }
    return database ? finish_opening(database, error) : NULL;
}

static Database *open_read_only(const Schema *schema, const char *path, Error *error) {
    Database *database = database_open(path, false, error);
    if (!database) {
        return NULL;
    }
    database->schema = schema;
    read_format(database);
    note_what_it_lacks(database);
    return finish_opening(database, error);
}

Database *schema_inspect(const Schema *schema, const char *path, Error *error) {
    Database *database = open_read_only(schema, path, error);
    if (!database) {
        return NULL;
    }
    schema_check_tables(database);
    check_pages(database);
    schema_check_age(database, file_watch_noted_age(path));
    return finish_opening(database, error);
}

Database *schema_make_writable(Database *inspected, Error *error) {
    const Schema *schema = inspected->schema;
    char *path = text_copy(inspected->path);
    int format = inspected->format;
    bool needs_work = !is_up_to_date(inspected);
    bool may_go_on = format == schema->format || migration_keep_copy(inspected, error);
    database_close(inspected);
    Database *database = may_go_on ? open_writable(schema, path, format, error) : NULL;
    if (database) {
        if (needs_work) {
            bring_up_to_date(database);
        }
        /* Or a statement that changes many pages, as an undo's, fails for good where there is no
         * room for a temporary file. Only now, since a new index is sorted in one. */
        database_run(database, "PRAGMA temp_store = MEMORY");
        sync_log(database);
        database = finish_opening(database, error);
    }
    if (database && !(database->watch = file_watch_start(database->sqlite, path, error))) {
        database_close(database);
        database = NULL;
    }
    free(path);
    return database;
}

Database *schema_open(const Schema *schema, const char *path, bool writable, Error *error) {
    Database *database = (writable ? schema_inspect : open_read_only)(schema, path, error);
    return database && writable ? schema_make_writable(database, error) : database;
}

static Database *open_watched(const FileWatch *watch, Error *error) {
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

Database *schema_open_reader(const Database *world, Error *error) {
    Database *database = world->watch ? open_watched(world->watch, error)
                                      : open_read_only(world->schema, world->path, error);
    if (database) {
        database->schema = world->schema;
        database->format = world->format;
        database->blocks = world->blocks;
        database->items = world->items;
    }
    return database;
}

bool schema_knows_format(const Schema *schema, uint32_t application, uint32_t format,
                         Error *error) {
    return application != APPLICATION_ID || format <= (uint32_t)schema->format ||
           FAIL(error, NEWER_FORMAT, (long long)format, schema->format);
}
