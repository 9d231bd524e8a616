#include "storage/db/audit.h"

#include <string.h>

#include "storage/db/schema.h"
#include "storage/db/seal.h"

void audit_refuse(Audit *audit, ProblemKind kind, const char *cause) {
    problems_add(audit->problems, kind, audit->table, audit->key,
                 row_place(audit->table, audit->key), cause);
}

void audit_refuse_file(Audit *audit, const char *place, const char *cause) {
    if (cause) {
        problems_add(audit->problems, PROBLEM_FILE, NULL, 0, text_copy(place), cause);
    }
}

const char *audit_blob_damage(Bytes blob, int64_t seal_key) {
    return !blob.size                           ? "its row is lost"
           : unseal_blob(blob, seal_key).failed ? "its checksum is wrong"
                                                : "its checksum is right, but its contents are not";
}

bool audit_scan(Audit *audit, const Table *table) {
    const char *cause;
    audit->table = table;
    audit->rows = 0;
    for (Query query = query_start_format(audit->database, &table->check,
                                          "SELECT rowid, %s FROM %s NOT INDEXED", table->columns,
                                          table->name);
         query_next(&query); audit->rows++) {
        audit->key = row_integer(&query, INT64_MIN, INT64_MAX);
        if (table->check) {
            table->check(audit, &query);
        }
        if ((cause = database_take_failure(audit->database))) {
            audit_refuse(audit, PROBLEM_ROW, cause);
        }
    }
    if ((cause = database_take_failure(audit->database))) {
        char *last = audit->rows ? row_place(table, audit->key) : NULL;
        problems_add(
            audit->problems, PROBLEM_GAP, table, 0,
            text_format("the table %s%s%s", table->name, last ? ", after " : "", last ? last : ""),
            cause);
        free(last);
    }
    return !cause;
}

void audit_skip(Audit *audit) {
    (void)audit;
}

/* SQLite may put many findings in one row, a line each, under a heading. */
static void check_pages(Audit *audit) {
    for (Query query = query_start(audit->database, "PRAGMA integrity_check(20)");
         query_next(&query);) {
        Bytes words = row_blob(&query);
        char *text = text_copy_part((const char *)words.data, words.size), *rest = text;
        for (char *line; (line = strsep(&rest, "\n"));) {
            bool is_finding = strcmp(line, "ok") != 0 && !text_starts_with(line, "***");
            audit_refuse_file(audit, "the file's pages", is_finding ? line : NULL);
        }
        free(text);
    }
    audit_refuse_file(audit, "the file's pages", database_take_failure(audit->database));
}

bool audit_world(Database *database, RowCounts *counts, Problems *problems) {
    Audit audit = {database, problems, counts, .ids = {BLOCK_IDS_MAX, ITEM_IDS_MAX}};
    int64_t noted_age = file_watch_noted_age(database->path); /* first, as a server may run on */
    database_begin(database);
    schema_check_tables(database);
    audit_refuse_file(&audit, "the list of tables", database_take_failure(database));
    schema_check_age(database, noted_age);
    audit_refuse_file(&audit, "the file", database_take_failure(database));
    EACH_TABLE (table, database->schema) {
        if (table->audit) {
            table->audit(&audit);
        } else {
            audit_scan(&audit, table);
        }
    }
    check_pages(&audit);
    /* Ending a transaction that has met damage fails, with nothing more to tell. */
    Error error;
    if (!database_end(database, &error) && problems->count == 0) {
        audit_refuse_file(&audit, "the file", error.message);
    }
    return audit.has_header;
}

void mending_remove_row(Mending *mending, const Problem *problem) {
    database_run_format(mending->database, "DELETE FROM %s WHERE rowid = %lld",
                        problem->table->name, (long long)problem->key);
}
