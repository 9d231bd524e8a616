#include "storage/repair/salvage.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "protocol/motion/space.h"
#include "storage/db/seal.h"
#include "storage/db/witnesses.h"
#include "storage/repair/snapshot.h"
#include "storage/repair/table_copy.h"
#include "storage/schema.h"
#include "storage/tables/chunk_rows.h"

typedef struct {
    uint32_t page;
    KeyRange keys;
    const char *cause;
    int64_t found; /* strays with these keys */
} Gap;

typedef struct {
    TableCopy copy;
    Problems *problems;
    ARRAY(Gap) gaps;
} Table;

/* A row of the old file's sqlite_schema. */
typedef struct {
    char *name;
    uint32_t root;
} Definition;

typedef struct {
    RawPages pages;
    Database *database;
    Problems *problems;
    ARRAY(Definition) definitions;
    bool has_all_definitions;
    ARRAY(Table) tables;
    int64_t unclaimed; /* strays */
} Salvage;

static char *text_of(const RawValue *value) {
    return text_copy_part(value->bytes.size ? (const char *)value->bytes.data : "",
                          value->bytes.size);
}

static void take_definition(void *context, const RawRow *row) {
    Salvage *salvage = context;
    const RawValue *values = row->values.items;
    if (row->values.count == 5 && !row->is_cut) {
        ARRAY_PUSH(&salvage->definitions,
                   (Definition){text_of(&values[1]), (uint32_t)values[3].integer});
    } else {
        salvage->has_all_definitions = false;
    }
}

static void miss_definitions(void *context, uint32_t page, KeyRange keys, const char *cause) {
    (void)page;
    (void)keys;
    (void)cause;
    ((Salvage *)context)->has_all_definitions = false;
}

static bool has_seals(const Table *table) {
    return text_has_word("chunks machines stations", table->copy.name);
}

/* A sealed row is copied even if it is cut, so that the audit finds it and all that rests on it. */
static void take_row(void *context, const RawRow *row) {
    Table *table = context;
    const char *name = table->copy.name;
    if ((row->is_cut && !has_seals(table)) || !table_copy_put(&table->copy, row)) {
        problem_set_outcome(
            problems_add(table->problems, PROBLEM_GAP, name, row->key, row_place(name, row->key),
                         row->is_cut ? "its end is on a lost page" : "its columns are damaged"),
            "it is lost");
    }
}

static void note_gap(void *context, uint32_t page, KeyRange keys, const char *cause) {
    ARRAY_PUSH(&((Table *)context)->gaps, (Gap){page, keys, cause});
}

/* If the list of tables is damaged, a table is looked for where a new file has it. */
static uint32_t root_of(const Salvage *salvage, const char *name, uint32_t new_root) {
    bool is_taken = false;
    ARRAY_EACH (i, &salvage->definitions) {
        if (strcmp(salvage->definitions.items[i].name, name) == 0) {
            return salvage->definitions.items[i].root;
        }
        is_taken |= salvage->definitions.items[i].root == new_root;
    }
    return is_taken ? 0 : new_root;
}

static void copy_tables(Salvage *salvage) {
    Query query = query_start(salvage->database,
                              "SELECT name, rootpage FROM sqlite_schema WHERE type = 'table'");
    while (query_next(&query)) {
        const char *name = row_text(&query);
        uint32_t root = root_of(salvage, name, (uint32_t)row_integer(&query, 0, INT32_MAX));
        Table table = {table_copy_start(salvage->database, name), salvage->problems};
        raw_pages_walk(&salvage->pages, root, &(RawVisitor){take_row, note_gap, &table});
        ARRAY_PUSH(&salvage->tables, table);
    }
}

/* The table that a row's seal and contents prove it to be of, or NULL. */
static const char *sealed_table(const RawRow *row) {
    Bytes blob = row->values.count == 2 ? row->values.items[1].bytes : (Bytes){0};
    if (unseal_blob(blob, row->key).failed) {
        return NULL;
    }
    Machine *machine = machine_row_decode(row->key, blob);
    if (machine) {
        machine_release(machine);
        return "machines";
    }
    return station_row_decode(row->key, blob, ITEM_IDS_MAX, &(StationRow){0}) ? "stations"
                                                                              : "chunks";
}

static Gap *gap_with(const Table *table, int64_t key) {
    ARRAY_EACH (i, &table->gaps) {
        if (key >= table->gaps.items[i].keys.first && key <= table->gaps.items[i].keys.last) {
            return &table->gaps.items[i];
        }
    }
    return NULL;
}

/* A stray goes back only if just one table has a gap that it fits. */
static void take_stray(void *context, const RawRow *row) {
    Salvage *salvage = context;
    const char *proven = sealed_table(row);
    Table *home = NULL;
    int homes = 0;
    ARRAY_EACH (i, &salvage->tables) {
        Table *table = &salvage->tables.items[i];
        bool fits = proven ? strcmp(table->copy.name, proven) == 0
                           : !has_seals(table) && table->copy.width == row->values.count;
        if (fits && !row->is_cut && gap_with(table, row->key)) {
            home = table;
            homes++;
        }
    }
    if (homes == 1) {
        gap_with(home, row->key)->found += table_copy_put(&home->copy, row);
    }
    salvage->unclaimed += homes != 1;
}

/* The caller frees it. */
static char *gap_place(const char *table, KeyRange keys) {
    char *after = keys.first == INT64_MIN ? NULL : row_place(table, keys.first - 1);
    char *last = keys.last == INT64_MAX ? NULL : row_place(table, keys.last);
    char *place = text_format("the table %s%s%s%s%s", table, after ? ", after " : "",
                              after ? after : "", last ? ", up to " : "", last ? last : "");
    free(after);
    free(last);
    return place;
}

static void report_gaps(const Table *table) {
    ARRAY_EACH (i, &table->gaps) {
        const Gap *gap = &table->gaps.items[i];
        Error cause;
        error_set(&cause, "page %" PRIu32 " %s", gap->page, gap->cause);
        Problem *problem = problems_add(table->problems, PROBLEM_GAP, table->copy.name, 0,
                                        gap_place(table->copy.name, gap->keys), cause.message);
        if (gap->found) {
            problem_set_outcome(problem,
                                "%" PRId64 " rows under it were found again; any others are lost",
                                gap->found);
        } else {
            problem_set_outcome(problem, "the rows that could not be read there are lost");
        }
    }
}

static void copy_strays(Salvage *salvage) {
    raw_pages_strays(&salvage->pages, &(RawVisitor){take_stray, NULL, salvage});
    ARRAY_EACH (i, &salvage->tables) {
        report_gaps(&salvage->tables.items[i]);
    }
    if (!salvage->pages.format) {
        problem_set_outcome(problems_add(salvage->problems, PROBLEM_FILE, "", 0,
                                         text_copy("the file's header"), "it is damaged"),
                            "it is made again");
    }
    if (!salvage->has_all_definitions) {
        problem_set_outcome(problems_add(salvage->problems, PROBLEM_FILE, "", 0,
                                         text_copy("the list of tables"), "it is damaged"),
                            "it is made again");
    }
    if (salvage->unclaimed) {
        problem_set_outcome(
            problems_add(salvage->problems, PROBLEM_FILE, "", 0,
                         text_format("%" PRId64 " rows on stray pages", salvage->unclaimed),
                         "they are damaged, or their table cannot be told"),
            "they are left out");
    }
}

static bool copy_all(Salvage *salvage, Error *error) {
    /* What the triggers did is in the rows already. */
    if (sqlite3_db_config(salvage->database->sqlite, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL)) {
        return FAIL(error, "this SQLite cannot switch triggers off");
    }
    salvage->has_all_definitions = true;
    raw_pages_walk(&salvage->pages, SCHEMA_ROOT,
                   &(RawVisitor){take_definition, miss_definitions, salvage});
    database_begin(salvage->database);
    copy_tables(salvage);
    copy_strays(salvage);
    ARRAY_EACH (i, &salvage->tables) {
        table_copy_free(&salvage->tables.items[i].copy);
        ARRAY_FREE(&salvage->tables.items[i].gaps);
    }
    ARRAY_FREE(&salvage->tables);
    ARRAY_EACH (i, &salvage->definitions) {
        free(salvage->definitions.items[i].name);
    }
    ARRAY_FREE(&salvage->definitions);
    return database_end(salvage->database, error);
}

static void check_age(Database *database, int64_t noted_age, Problems *problems) {
    int64_t age = database_number(database, "SELECT age FROM state");
    if (age < noted_age) {
        problem_set_outcome(problems_add(problems, PROBLEM_FILE, "", 0,
                                         text_copy("the log of recent changes"),
                                         "it is deleted or damaged"),
                            "what was confirmed in the last %.2f s is lost",
                            (double)(noted_age - age) / TICKS_PER_SECOND);
    }
}

bool salvage_world(const char *from, const char *to, Problems *problems, Error *error) {
    char *copy = text_format("%s.source", to);
    int64_t noted_age = file_watch_noted_age(from); /* first, as a server may run on */
    const char *source = snapshot_take(from, copy, problems, error);
    Salvage salvage = {{.file = -1}, .problems = problems};
    if (source && raw_pages_open(&salvage.pages, source, error) &&
        schema_knows_format(salvage.pages.application, salvage.pages.format, error)) {
        salvage.database = schema_create(to, error);
    }
    bool copied = salvage.database && copy_all(&salvage, error);
    if (copied) {
        check_age(salvage.database, noted_age, problems);
        witnesses_recall(salvage.database, source == copy ? copy : NULL, problems);
        copied = database_end(salvage.database, error);
    }
    database_close(salvage.database);
    raw_pages_close(&salvage.pages);
    (void)unlink(copy); /* which need not be there */
    free(copy);
    return copied;
}
