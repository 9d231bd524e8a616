#include "storage/repair/recall.h"

#include <inttypes.h>

/* Forgets a failure that comes from the old file's damage, or from its having no such index.
 * Returns whether all went well. */
static bool get_past_old_file(Database *database) {
    bool went_well = !database->failed;
    if (database_found_damage(database) || database->result == SQLITE_ERROR) {
        database_take_failure(database);
    }
    return went_well;
}

static bool has_problem(const Problems *problems, const Table *table, ProblemKind kind) {
    bool found = false;
    ARRAY_EACH (i, problems) {
        found |= problems->items[i].kind == kind && problems->items[i].table == table;
    }
    return found;
}

/* Returns whether the witness could be read. */
static bool recall_table(Database *database, const Table *table, const Witness *it,
                         Problems *problems) {
    if (it->other_columns) {
        database_run_format(database,
                            "INSERT OR IGNORE INTO main.%s SELECT %s, %s FROM old.%s INDEXED BY %s",
                            table->name, it->columns, it->other_columns, table->name, it->index);
    }
    database_run_format(database,
                        "UPDATE temp.differing SET count = (SELECT count(*) FROM"
                        " (SELECT %s FROM old.%s INDEXED BY %s EXCEPT SELECT %s FROM main.%s))",
                        it->columns, table->name, it->index, it->columns, table->name);
    int64_t count = database_number(database, "SELECT count FROM temp.differing");
    if (count && !has_problem(problems, table, PROBLEM_WITNESS)) {
        Error cause;
        error_set(&cause, "%" PRId64 " rows that its index names are missing or differ", count);
        problem_set_outcome(problems_add(problems, PROBLEM_WITNESS, table, 0,
                                         text_format("the table %s", table->name), cause.message),
                            "it is taken as it is");
    }
    return get_past_old_file(database);
}

void witnesses_recall(Database *database, const char *old, Problems *problems) {
    /* With the pragma, a file that is shorter than its header says is taken as it is. */
    database_run(database, "CREATE TEMP TABLE differing AS SELECT 0 AS count;"
                           "PRAGMA writable_schema = ON");
    if (old) {
        char *plain = database_plain_path(old);
        Query query = query_start(database, "ATTACH ? AS old");
        query_text(&query, plain);
        query_run(&query);
        free(plain);
        get_past_old_file(database);
    }
    EACH_TABLE (table, database->schema) {
        for (int i = 0; i < WITNESSES_MAX && table->witnesses[i].index; i++) {
            const Witness *it = &table->witnesses[i];
            if (!recall_table(database, table, it, problems) && it->if_unknown &&
                has_problem(problems, table, PROBLEM_GAP)) {
                database_run_format(database, "INSERT OR IGNORE INTO main.%s VALUES %s",
                                    table->name, it->if_unknown);
            }
        }
    }
}
