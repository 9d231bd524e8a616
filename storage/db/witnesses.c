#include "storage/db/witnesses.h"

#include <inttypes.h>

typedef struct {
    const char *table, *index, *columns;
    const char *other_columns; /* of a row that stands for a lost one; NULL if none does */
    const char *if_unknown;    /* the rows to add if some are lost, and their names too */
} Witness;

/* Those that SQLite names come with a table's primary key or unique column. */
static const Witness witnesses[] = {
    {"chunks", "chunks_witness", "key", "x''"},
    {"machines", "machines_witness", "key", "x''"},
    {"stations", "stations_witness", "key", "x''"},
    {"history", "history_witness_by_key", "key, id, time, author, undone"},
    {"history", "history_witness_by_author", "author, time, id, key, undone"},
    {"state", "state_witness", "age, day_offset, chunk_count"},
    {"players", "sqlite_autoindex_players_1", "id, name", "zeroblob(32), x''"},
    {"advancements", "sqlite_autoindex_advancements_1", "player, machine"},
    {"forceloads", "sqlite_autoindex_forceloads_1", "x, z"},
    /* Any ban or area may have been among them, so the world is closed to strangers and edits. */
    {"rules", "sqlite_autoindex_rules_1", "kind, name", "x''",
     "('option', 'allowlist', x''), ('area', 'unknown', x'')"},
};

static bool is_there(Database *database, const Witness *witness) {
    Query query = query_start(database, "SELECT 1 FROM sqlite_schema WHERE name = ?");
    query_text(&query, witness->index);
    bool found = false;
    while (query_next(&query)) {
        found = true;
    }
    return found;
}

bool witnesses_are_there(Database *database) {
    bool all = true;
    for (size_t i = 0; i < COUNT_OF(witnesses) && all; i++) {
        all = is_there(database, &witnesses[i]);
    }
    return all;
}

void witnesses_add(Database *database) {
    for (const Witness *it = witnesses; it < witnesses + COUNT_OF(witnesses); it++) {
        if (!is_there(database, it)) {
            database_run_format(database, "CREATE INDEX %s ON %s (%s)", it->index, it->table,
                                it->columns);
        }
    }
}

/* Forgets a failure that comes from the old file's damage, or from its having no such index.
 * Returns whether all went well. */
static bool get_past_old_file(Database *database) {
    bool went_well = !database->failed;
    if (database_found_damage(database) || database->result == SQLITE_ERROR) {
        database_take_failure(database);
    }
    return went_well;
}

static bool has_problem(const Problems *problems, const char *table, ProblemKind kind) {
    bool found = false;
    ARRAY_EACH (i, problems) {
        found |= problems->items[i].kind == kind && strcmp(problems->items[i].table, table) == 0;
    }
    return found;
}

/* Returns whether the witness could be read. */
static bool recall_table(Database *database, const Witness *it, Problems *problems) {
    if (it->other_columns) {
        database_run_format(database,
                            "INSERT OR IGNORE INTO main.%s SELECT %s, %s FROM old.%s INDEXED BY %s",
                            it->table, it->columns, it->other_columns, it->table, it->index);
    }
    database_run_format(database,
                        "UPDATE temp.differing SET count = (SELECT count(*) FROM"
                        " (SELECT %s FROM old.%s INDEXED BY %s EXCEPT SELECT %s FROM main.%s))",
                        it->columns, it->table, it->index, it->columns, it->table);
    int64_t count = database_number(database, "SELECT count FROM temp.differing");
    if (count && !has_problem(problems, it->table, PROBLEM_WITNESS)) {
        Error cause;
        error_set(&cause, "%" PRId64 " rows that its index names are missing or differ", count);
        problem_set_outcome(problems_add(problems, PROBLEM_WITNESS, it->table, 0,
                                         text_format("the table %s", it->table), cause.message),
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
    for (const Witness *it = witnesses; it < witnesses + COUNT_OF(witnesses); it++) {
        if (!recall_table(database, it, problems) && it->if_unknown &&
            has_problem(problems, it->table, PROBLEM_GAP)) {
            database_run_format(database, "INSERT OR IGNORE INTO main.%s VALUES %s", it->table,
                                it->if_unknown);
        }
    }
}
