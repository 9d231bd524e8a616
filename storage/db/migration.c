#include "storage/db/migration.h"

#include <libgen.h>
#include <unistd.h>

#include "base/text.h"
#include "storage/db/folder.h"

char *migration_copy_path(const char *path, int format) {
    char *copy = text_copy(path), *kept = text_format("%s/" OLD_FORMAT_FILE, dirname(copy), format);
    free(copy);
    return kept;
}

/* The world's age, or -1 if it cannot be read. */
static int64_t age_of(const char *path) {
    Error unused;
    Database *reader = database_open(path, false, &unused);
    int64_t age = reader ? database_number(reader, "SELECT age FROM state") : -1;
    age = reader && reader->failed ? -1 : age;
    database_close(reader);
    return age;
}

/* One from an earlier attempt takes up room, and the world may have been served since. */
static bool remove_earlier_copy(const Database *database, const char *kept, Error *error) {
    if (access(kept, F_OK) == 0 && age_of(kept) > age_of(database->path)) {
        return FAIL(error,
                    "that file holds a later state of the world; move it away, or delete it");
    }
    (void)unlink(kept); /* if it is there */
    return true;
}

bool migration_keep_copy(Database *database, Error *error) {
    char *path = text_copy(database->path), *name = text_format(OLD_FORMAT_FILE, database->format);
    const char *folder = dirname(path);
    char *kept = migration_copy_path(database->path, database->format);
    char *draft = folder_clear_draft(folder);
    bool copied = remove_earlier_copy(database, kept, error) && folder_create_file(draft, error) &&
                  database_copy(database, draft, error) && folder_finish_draft(folder, name, error);
    if (!copied) {
        free(folder_clear_draft(folder));
        error_set(
            error,
            "cannot copy the world to %s before it is converted, so it stays in format %d: %s",
            kept, database->format, error->message);
    }
    free(draft);
    free(kept);
    free(name);
    free(path);
    return copied;
}

/* Keys first, since a table must not be changed while it is read. */
static void convert_table(Database *database, const Conversion *conversion) {
    const Table *table = conversion->table;
    Buffer blob = {0};
    ARRAY(int64_t) keys = {0};
    for (Query query =
             query_start_format(database, conversion, "SELECT rowid FROM %s", table->name);
         query_next(&query);) {
        ARRAY_PUSH(&keys, row_integer(&query, INT64_MIN, INT64_MAX));
    }
    ARRAY_EACH (i, &keys) {
        bool differs = false;
        Query query =
            query_start_format(database, &conversion->table, "SELECT %s FROM %s WHERE rowid = ?",
                               table->columns, table->name);
        query_integer(&query, keys.items[i]);
        while (query_next(&query)) {
            blob.size = 0;
            int64_t key = row_integer(&query, INT64_MIN, INT64_MAX);
            differs = conversion->convert(database, key, row_blob(&query), &blob);
        }
        if (differs) {
            query = query_start_format(database, &conversion->convert,
                                       "UPDATE %s SET (%s) = (?1, ?2) WHERE rowid = ?1",
                                       table->name, table->columns);
            query_integer(&query, keys.items[i]);
            query_blob(&query, buffer_bytes(&blob));
            query_run(&query);
        }
    }
    ARRAY_FREE(&keys);
    buffer_free(&blob);
}

void migration_convert(Database *database, int format) {
    for (const Conversion *it = database->schema->conversions; it->table; it++) {
        if (it->format >= format) {
            convert_table(database, it);
        }
    }
}

Bytes row_converted(Query *row, const char *table, int64_t key) {
    Database *database = row->database;
    Bytes blob = row_blob(row);
    for (const Conversion *it = database->schema->conversions; it->table; it++) {
        Buffer converted = {0};
        if (it->format >= database->format && strcmp(it->table->name, table) == 0 &&
            it->convert(database, key, blob, &converted)) {
            buffer_free(&database->scratch);
            database->scratch = converted;
            blob = buffer_bytes(&converted);
        }
    }
    return blob;
}
