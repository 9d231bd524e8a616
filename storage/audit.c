#include "storage/audit.h"

#include <inttypes.h>
#include <string.h>

#include "storage/db/seal.h"
#include "storage/schema.h"
#include "storage/tables/chunk_rows.h"
#include "storage/tables/header_rows.h"
#include "storage/tables/history_rows.h"
#include "storage/tables/key_value_rows.h"
#include "storage/tables/player_rows.h"
#include "storage/tables/state_row.h"

typedef struct {
    Database *database;
    Problems *problems;
    IdCounts ids;
    const char *table; /* that is being read */
    int64_t key;
    bool has_all_stations;
    Map damaged_chunks;   /* a set */
    Map machine_stations; /* of their keys, until their machines are found */
    Map machines;         /* the sound ones so far, in chunks that have nothing else */
} Audit;

static void refuse_row(Audit *audit, ProblemKind kind, const char *cause) {
    problems_add(audit->problems, kind, audit->table, audit->key,
                 row_place(audit->table, audit->key), cause);
}

static const char *damage_of(Bytes blob, int64_t seal_key) {
    return !blob.size                           ? "its row is lost"
           : unseal_blob(blob, seal_key).failed ? "its checksum is wrong"
                                                : "its checksum is right, but its contents are not";
}

/* NULL if it is stored and sound. */
static const char *chunk_fault(Audit *audit, ChunkPos position) {
    Query query = query_start(audit->database, "SELECT 1 FROM chunks NOT INDEXED WHERE key = ?");
    query_integer(&query, (int64_t)chunk_key(position));
    bool is_stored = false;
    while (query_next(&query)) {
        is_stored = true;
    }
    return database_take_failure(audit->database)                 ? "cannot be read"
           : !is_stored                                           ? "is not stored"
           : map_get(&audit->damaged_chunks, chunk_key(position)) ? "is damaged"
                                                                  : NULL;
}

static bool check_chunk_of_row(Audit *audit, ChunkPos position, Error *cause) {
    const char *fault = chunk_fault(audit, position);
    return !fault || FAIL(cause, "its chunk %d,%d %s", position.x, position.z, fault);
}

static void check_chunk(Audit *audit, Query *query) {
    Bytes blob = row_blob(query);
    Chunk *chunk = chunk_row_decode(&audit->database->compressor, audit->key, blob, audit->ids);
    if (!chunk) {
        map_put(&audit->damaged_chunks, (uint64_t)audit->key, audit);
        refuse_row(audit, PROBLEM_ROW, damage_of(blob, audit->key));
    }
    chunk_release(chunk);
}

static void check_station(Audit *audit, Query *query) {
    Bytes blob = row_blob(query);
    StationRow row;
    Error cause;
    if (!station_row_decode(audit->key, blob, audit->ids.items, &row) ||
        !block_in_world(row.position) || block_key(row.position) != audit->key) {
        refuse_row(audit, PROBLEM_ROW, damage_of(blob, audit->key));
    } else if (!check_chunk_of_row(audit, chunk_containing(row.position), &cause)) {
        refuse_row(audit, PROBLEM_HOMELESS, cause.message);
    } else if (row.signature) {
        free(map_put(&audit->machine_stations, (uint64_t)audit->key,
                     memory_copy(&audit->key, sizeof audit->key)));
    }
}

static bool check_room(Audit *audit, const Machine *machine, ChunkPos position, Error *cause) {
    const Chunk *others = map_get(&audit->machines, chunk_key(position));
    for (int i = 0; others && i < machine_box_cells(machine); i++) {
        BlockPos cell = machine_box_cell(machine, i);
        const Machine *other =
            machine_has_part(machine, cell) ? chunk_machine_at(others, cell) : NULL;
        if (other) {
            return FAIL(cause, "its block %d %d %d is in the machine at %d %d %d too", cell.x,
                        cell.y, cell.z, other->master.x, other->master.y, other->master.z);
        }
    }
    return !others || others->machines.count < CHUNK_MACHINES_MAX ||
           FAIL(cause, "its chunk %d,%d has too many machines", position.x, position.z);
}

static bool place_machine(Audit *audit, Machine *machine, Error *cause) {
    ChunkPos touched[NEIGHBOURHOOD];
    int count = 0;
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        ChunkPos position = chunk_neighbour(chunk_containing(machine->master), i);
        if (machine_touches(machine, position)) {
            touched[count++] = position;
            if (!check_chunk_of_row(audit, position, cause) ||
                !check_room(audit, machine, position, cause)) {
                return false;
            }
        }
    }
    int64_t *station = map_remove(&audit->machine_stations, (uint64_t)audit->key);
    if (!station && audit->has_all_stations) {
        return FAIL(cause, "the row of its contents is missing or damaged");
    }
    free(station);
    for (int i = 0; i < count; i++) {
        Chunk *chunk = map_get(&audit->machines, chunk_key(touched[i]));
        chunk = chunk ? chunk : chunk_create();
        ARRAY_PUSH(&chunk->machines, machine_retain(machine));
        map_put(&audit->machines, chunk_key(touched[i]), chunk);
    }
    return true;
}

static void check_machine(Audit *audit, Query *query) {
    Bytes blob = row_blob(query);
    Machine *machine = machine_row_decode(audit->key, blob);
    if (!machine) {
        refuse_row(audit, PROBLEM_ROW, damage_of(blob, audit->key));
        return;
    }
    Error cause;
    if (!place_machine(audit, machine, &cause)) {
        refuse_row(audit, PROBLEM_ROW, cause.message);
    }
    machine_release(machine);
}

static void check_player(Audit *audit, Query *query) {
    PlayerRow row = player_row_take(query, audit->ids.items);
    if (database_take_failure(audit->database) || row.is_damaged) {
        problems_add(audit->problems, PROBLEM_ROW, audit->table, audit->key,
                     text_format("the player %s", row.name), "their row is damaged");
    }
}

static void check_set_aside(Audit *audit, Query *query) {
    const char *source = row_text(query);
    problems_add(audit->problems, PROBLEM_ROW, audit->table, audit->key,
                 row_place(source, row_integer(query, INT64_MIN, INT64_MAX)),
                 "the server found its row damaged, and moved it to the table set_aside");
    database_take_failure(audit->database);
}

static void check_rule(Audit *audit, Query *query) {
    const char *kind = row_text(query), *name = row_text(query);
    Bytes blob = row_blob(query);
    int64_t seal_key = key_value_row_seal_key(kind, name);
    if (database_take_failure(audit->database) || unseal_blob(blob, seal_key).failed) {
        problems_add(audit->problems, PROBLEM_ROW, audit->table, audit->key,
                     text_format("the rule %s %s", kind, name), damage_of(blob, seal_key));
    }
}

/* These read their columns as a server does, which fails the database if one is wrong. */

static void check_deed(Audit *audit, Query *query) {
    if (history_row_take(query).is_damaged) {
        database_fail(audit->database, "its checksum is wrong");
    }
}

static void check_advancement(Audit *audit, Query *query) {
    (void)audit;
    row_integer(query, 1, INT32_MAX);
    row_text(query);
}

static void check_forceload(Audit *audit, Query *query) {
    (void)audit;
    for (int axis = 0; axis < 2; axis++) {
        row_integer(query, -WORLD_EDGE_CHUNKS, WORLD_EDGE_CHUNKS - 1);
    }
}

static void check_state(Audit *audit, Query *query) {
    (void)query;
    state_read_clock(audit->database);
}

/* `sql` yields the rowid, and then what `check` reads. Returns whether it reached the end. */
static bool scan(Audit *audit, const char *table, const char *sql,
                 void (*check)(Audit *audit, Query *query), int64_t *count) {
    const char *cause;
    audit->table = table;
    *count = 0;
    for (Query query = query_start(audit->database, sql); query_next(&query); ++*count) {
        audit->key = row_integer(&query, INT64_MIN, INT64_MAX);
        check(audit, &query);
        if ((cause = database_take_failure(audit->database))) {
            refuse_row(audit, PROBLEM_ROW, cause);
        }
    }
    if ((cause = database_take_failure(audit->database))) {
        char *last = *count ? row_place(table, audit->key) : NULL;
        problems_add(
            audit->problems, PROBLEM_GAP, table, 0,
            text_format("the table %s%s%s", table, last ? ", after " : "", last ? last : ""),
            cause);
        free(last);
    }
    return !cause;
}

static void check_count(Audit *audit, int64_t found) {
    int64_t stated = state_chunk_count(audit->database);
    if (!database_take_failure(audit->database) && stated != found) {
        Error cause;
        error_set(&cause, "it says %" PRId64 ", and there are %" PRId64, stated, found);
        problems_add(audit->problems, PROBLEM_COUNT, "state", MAX_OF(stated, 0) - found,
                     text_copy("the count of chunks"), cause.message);
    }
}

static void check_land(Audit *audit, RowCounts *counts, bool has_count) {
    if (scan(audit, "chunks", "SELECT key, blocks FROM chunks", check_chunk, &counts->chunks) &&
        has_count) {
        check_count(audit, counts->chunks);
    }
    audit->has_all_stations = scan(audit, "stations", "SELECT key, record FROM stations",
                                   check_station, &counts->stations);
    bool has_all_machines = scan(audit, "machines", "SELECT key, record FROM machines",
                                 check_machine, &counts->machines);
    audit->table = "stations";
    size_t cursor = 0;
    for (int64_t *key; (key = map_next(&audit->machine_stations, &cursor)); free(key)) {
        audit->key = *key;
        if (has_all_machines) {
            refuse_row(audit, PROBLEM_HOMELESS, "its machine is missing or not whole");
        }
    }
    cursor = 0;
    for (Chunk *chunk; (chunk = map_next(&audit->machines, &cursor));) {
        chunk_release(chunk);
    }
    map_free(&audit->machines);
    map_free(&audit->machine_stations);
    map_free(&audit->damaged_chunks);
}

static void check_rows(Audit *audit, RowCounts *counts) {
    int64_t count;
    if (scan(audit, "state", "SELECT id FROM state NOT INDEXED", check_state, &count) &&
        count == 0) {
        audit->key = 1;
        refuse_row(audit, PROBLEM_ROW, "it is missing");
    }
    check_land(audit, counts, count == 1);
    scan(audit, "players", "SELECT id, id, name, key, record FROM players", check_player,
         &counts->players);
    scan(audit, "advancements", "SELECT rowid, player, machine FROM advancements NOT INDEXED",
         check_advancement, &count);
    scan(audit, "forceloads", "SELECT rowid, x, z FROM forceloads NOT INDEXED", check_forceload,
         &count);
    scan(audit, "rules", "SELECT rowid, kind, name, record FROM rules", check_rule, &count);
    scan(audit, "history", "SELECT id, " HISTORY_COLUMNS ", 0, record FROM history", check_deed,
         &count);
    scan(audit, "set_aside", "SELECT rowid, source, key FROM set_aside", check_set_aside, &count);
}

static void refuse_file(Audit *audit, const char *place, const char *cause) {
    if (cause) {
        problems_add(audit->problems, PROBLEM_FILE, "", 0, text_copy(place), cause);
    }
}

/* SQLite may put many findings in one row, a line each, under a heading. */
static void check_pages(Audit *audit) {
    for (Query query = query_start(audit->database, "PRAGMA integrity_check(20)");
         query_next(&query);) {
        Bytes words = row_blob(&query);
        char *text = text_copy_part((const char *)words.data, words.size), *rest = text;
        for (char *line; (line = strsep(&rest, "\n"));) {
            bool is_finding = strcmp(line, "ok") != 0 && !text_starts_with(line, "***");
            refuse_file(audit, "the file's pages", is_finding ? line : NULL);
        }
        free(text);
    }
    refuse_file(audit, "the file's pages", database_take_failure(audit->database));
}

bool audit_world(Database *database, RowCounts *counts, Problems *problems) {
    Audit audit = {database, problems, {BLOCK_IDS_MAX, ITEM_IDS_MAX}};
    Header header;
    int64_t noted_age = file_watch_noted_age(database->path); /* first, as a server may run on */
    database_begin(database);
    header_rows_read(database, &header);
    const char *cause = database_take_failure(database);
    refuse_file(&audit, "the header", cause);
    if (!cause) {
        audit.ids = (IdCounts){header.block_names.count, header.item_names.count};
    }
    header_free(&header);
    schema_check_tables(database);
    refuse_file(&audit, "the list of tables", database_take_failure(database));
    schema_check_age(database, noted_age);
    refuse_file(&audit, "the file", database_take_failure(database));
    check_rows(&audit, counts);
    check_pages(&audit);
    /* Ending a transaction that has met damage fails, with nothing more to tell. */
    Error error;
    if (!database_end(database, &error) && problems->count == 0) {
        refuse_file(&audit, "the file", error.message);
    }
    return !cause;
}
