#include "storage/repair/salvage.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "protocol/motion/space.h"
#include "storage/db/migration.h"
#include "storage/db/schema.h"
#include "storage/repair/recall.h"
#include "storage/repair/snapshot.h"
#include "storage/repair/table_copy.h"
#include "storage/tables/registry.h"

typedef struct {
    uint32_t page;
    KeyRange keys;
    const char *cause;
    int64_t found; /* strays with these keys */
} Gap;

typedef struct {
    const Table *kind;
    TableCopy copy;
    Problems *problems;
    ARRAY(Gap) gaps;
} Salvaged;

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
    ARRAY(Salvaged) tables;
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

/* A sealed row is copied even if it is cut, so that the audit finds it and all that rests on it. */
static void take_row(void *context, const RawRow *row) {
    Salvaged *table = context;
    if ((row->is_cut && !table->kind->owns) || !table_copy_put(&table->copy, row)) {
        problem_set_outcome(
            problems_add(table->problems, PROBLEM_GAP, table->kind, row->key,
                         row_place(table->kind, row->key),
                         row->is_cut ? "its end is on a lost page" : "its columns are damaged"),
            "it is lost");
    }
}

static void note_gap(void *context, uint32_t page, KeyRange keys, const char *cause) {
    ARRAY_PUSH(&((Salvaged *)context)->gaps, (Gap){page, keys, cause});
}

static const Definition *definition_of(const Salvage *salvage, const Table *table) {
    ARRAY_EACH (i, &salvage->definitions) {
        if (strcmp(salvage->definitions.items[i].name, table->name) == 0) {
            return &salvage->definitions.items[i];
        }
    }
    return NULL;
}

/* Where a new file has it, if every world has had it from the start. Else 0, which is no page. */
static uint32_t guess_root(const Salvage *salvage, const Table *table) {
    uint32_t root = 0;
    Query query =
        query_start(salvage->database, "SELECT rootpage FROM sqlite_schema WHERE name = ?");
    query_text(&query, table->name);
    while (query_next(&query)) {
        root = (uint32_t)row_integer(&query, 0, INT32_MAX);
    }
    ARRAY_EACH (i, &salvage->definitions) {
        root = salvage->definitions.items[i].root == root ? 0 : root;
    }
    return table->since_format == 1 ? root : 0;
}

static void copy_tables(Salvage *salvage) {
    EACH_TABLE (kind, salvage->database->schema) {
        const Definition *definition = definition_of(salvage, kind);
        bool is_older = !kind->since_format || (uint32_t)kind->since_format > salvage->pages.format;
        if (!definition && salvage->has_all_definitions && kind->since_format != 1 && is_older) {
            continue;
        }
        Salvaged table = {kind, table_copy_start(salvage->database, kind->name), salvage->problems};
        raw_pages_walk(&salvage->pages, definition ? definition->root : guess_root(salvage, kind),
                       &(RawVisitor){take_row, note_gap, &table});
        ARRAY_PUSH(&salvage->tables, table);
    }
}

static bool owns(const Table *table, const RawRow *row) {
    return table->owns && row->values.count == 2 &&
           table->owns(row->key, row->values.items[1].bytes);
}

static Gap *gap_with(const Salvaged *table, int64_t key) {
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
    bool is_proven = false;
    EACH_TABLE (kind, salvage->database->schema) {
        is_proven |= owns(kind, row);
    }
    Salvaged *home = NULL;
    int homes = 0;
    ARRAY_EACH (i, &salvage->tables) {
        Salvaged *table = &salvage->tables.items[i];
        bool fits = is_proven ? owns(table->kind, row)
                              : !table->kind->owns && table->copy.width == row->values.count;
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
static char *gap_place(const Table *table, KeyRange keys) {
    char *after = keys.first == INT64_MIN ? NULL : row_place(table, keys.first - 1);
    char *last = keys.last == INT64_MAX ? NULL : row_place(table, keys.last);
    char *place = text_format("the table %s%s%s%s%s", table->name, after ? ", after " : "",
                              after ? after : "", last ? ", up to " : "", last ? last : "");
    free(after);
    free(last);
    return place;
}

static void report_gaps(const Salvaged *table) {
    ARRAY_EACH (i, &table->gaps) {
        const Gap *gap = &table->gaps.items[i];
        Error cause;
        error_set(&cause, "page %" PRIu32 " %s", gap->page, gap->cause);
        Problem *problem = problems_add(table->problems, PROBLEM_GAP, table->kind, 0,
                                        gap_place(table->kind, gap->keys), cause.message);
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
        problem_set_outcome(problems_add(salvage->problems, PROBLEM_FILE, NULL, 0,
                                         text_copy("the file's header"), "it is damaged"),
                            "it is made again");
    }
    if (!salvage->has_all_definitions) {
        problem_set_outcome(problems_add(salvage->problems, PROBLEM_FILE, NULL, 0,
                                         text_copy("the list of tables"), "it is damaged"),
                            "it is made again");
    }
    if (salvage->unclaimed) {
        problem_set_outcome(
            problems_add(salvage->problems, PROBLEM_FILE, NULL, 0,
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
    migration_convert(salvage->database, 1); /* whatever the header says, as it may be damaged */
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
        problem_set_outcome(problems_add(problems, PROBLEM_FILE, NULL, 0,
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
        schema_knows_format(&world_schema, salvage.pages.application, salvage.pages.format,
                            error)) {
        salvage.database = schema_create(&world_schema, to, error);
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
