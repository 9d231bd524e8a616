#include "storage/repair/snapshot.h"

#include <sys/stat.h>

#include "storage/db/database.h"

static bool has_bytes(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && status.st_size > 0;
}

/* A backup copies pages without looking into them. Returns SQLite's extended result. */
static int copy_pages(Database *source, const char *copy) {
    /* With this, a file that is shorter than its header says is taken as it is. */
    int result = sqlite3_db_config(source->sqlite, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, NULL);
    sqlite3 *target = NULL;
    char *plain = database_plain_path(copy);
    result = result ? result : sqlite3_open(plain, &target);
    free(plain);
    result = result ? result
                    : sqlite3_exec(target, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF",
                                   NULL, NULL, NULL);
    sqlite3_backup *backup =
        result ? NULL : sqlite3_backup_init(target, "main", source->sqlite, "main");
    if (backup) {
        result = sqlite3_backup_step(backup, -1);
        (void)sqlite3_backup_finish(backup); /* which only repeats the step's error */
    }
    result = result ? result : sqlite3_extended_errcode(target);
    (void)sqlite3_close(target);
    return result;
}

const char *snapshot_take(const char *path, const char *copy, Problems *problems, Error *error) {
    Database *source = database_open(path, false, error);
    if (!source) {
        return NULL;
    }
    int result = copy_pages(source, copy);
    database_close(source);
    if (result == SQLITE_DONE) {
        return copy;
    }
    char *log = text_format("%s-wal", path);
    bool has_log = has_bytes(log);
    free(log);
    int kind = result & 0xFF;
    if (kind != SQLITE_CORRUPT && kind != SQLITE_NOTADB && result != SQLITE_IOERR_READ &&
        result != SQLITE_IOERR_CORRUPTFS) {
        error_set(error, "cannot copy %s to %s: %s", path, copy, sqlite3_errstr(result));
        return NULL;
    }
    if (has_log) {
        problem_set_outcome(problems_add(problems, PROBLEM_FILE, NULL, 0,
                                         text_copy("the log of recent changes"),
                                         "SQLite cannot read the file that it belongs to"),
                            "the changes that were only there are lost");
    }
    return path;
}
