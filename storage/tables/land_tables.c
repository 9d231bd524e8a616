/* The tables of chunks, machines and stations, which are checked together as they must agree. */
#include <inttypes.h>

#include "storage/db/migration.h"
#include "storage/db/seal.h"
#include "storage/tables/chunk_rows.h"
#include "storage/tables/state_row.h"

extern const Table chunks_table, machines_table, stations_table;

typedef struct {
    bool has_all_stations;
    Map damaged_chunks;   /* a set */
    Map machine_stations; /* of their keys, until their machines are found */
    Map machines;         /* the sound ones so far, in chunks that have nothing else */
} Land;

static Land *land_of(const Audit *audit) {
    return audit->context;
}

static Bytes blob_after_key(Query *query) {
    row_integer(query, INT64_MIN, INT64_MAX);
    return row_blob(query);
}

/* NULL if it is stored and sound. */
static const char *chunk_fault(Audit *audit, ChunkPos position) {
    Query query = query_start(audit->database, "SELECT 1 FROM chunks NOT INDEXED WHERE key = ?");
    query_integer(&query, (int64_t)chunk_key(position));
    bool is_stored = false;
    while (query_next(&query)) {
        is_stored = true;
    }
    return database_take_failure(audit->database)                          ? "cannot be read"
           : !is_stored                                                    ? "is not stored"
           : map_get(&land_of(audit)->damaged_chunks, chunk_key(position)) ? "is damaged"
                                                                           : NULL;
}

static bool check_chunk_of_row(Audit *audit, ChunkPos position, Error *cause) {
    const char *fault = chunk_fault(audit, position);
    return !fault || FAIL(cause, "its chunk %d,%d %s", position.x, position.z, fault);
}

static void check_chunk(Audit *audit, Query *query) {
    row_integer(query, INT64_MIN, INT64_MAX);
    Bytes blob = row_converted(query, "chunks", audit->key);
    Chunk *chunk = chunk_row_decode(&audit->database->compressor, audit->key, blob, audit->ids);
    if (!chunk) {
        map_put(&land_of(audit)->damaged_chunks, (uint64_t)audit->key, audit);
        audit_refuse(audit, PROBLEM_ROW, audit_blob_damage(blob, audit->key));
    }
    chunk_release(chunk);
}

static void check_station(Audit *audit, Query *query) {
    Bytes blob = blob_after_key(query);
    StationRow row;
    Error cause;
    if (!station_row_decode(audit->key, blob, audit->ids.items, &row) ||
        !block_in_world(row.position) || block_key(row.position) != audit->key) {
        audit_refuse(audit, PROBLEM_ROW, audit_blob_damage(blob, audit->key));
    } else if (!check_chunk_of_row(audit, chunk_containing(row.position), &cause)) {
        audit_refuse(audit, PROBLEM_HOMELESS, cause.message);
    } else if (row.signature) {
        free(map_put(&land_of(audit)->machine_stations, (uint64_t)audit->key,
                     memory_copy(&audit->key, sizeof audit->key)));
    }
}

static bool check_room(Audit *audit, const Machine *machine, ChunkPos position, Error *cause) {
    const Chunk *others = map_get(&land_of(audit)->machines, chunk_key(position));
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
    int64_t *station = map_remove(&land_of(audit)->machine_stations, (uint64_t)audit->key);
    if (!station && land_of(audit)->has_all_stations) {
        return FAIL(cause, "the row of its contents is missing or damaged");
    }
    free(station);
    for (int i = 0; i < count; i++) {
        Chunk *chunk = map_get(&land_of(audit)->machines, chunk_key(touched[i]));
        chunk = chunk ? chunk : chunk_create();
        ARRAY_PUSH(&chunk->machines, machine_retain(machine));
        map_put(&land_of(audit)->machines, chunk_key(touched[i]), chunk);
    }
    return true;
}

static void check_machine(Audit *audit, Query *query) {
    Bytes blob = blob_after_key(query);
    Machine *machine = machine_row_decode(audit->key, blob);
    if (!machine) {
        audit_refuse(audit, PROBLEM_ROW, audit_blob_damage(blob, audit->key));
        return;
    }
    Error cause;
    if (!place_machine(audit, machine, &cause)) {
        audit_refuse(audit, PROBLEM_ROW, cause.message);
    }
    machine_release(machine);
}

static void check_count(Audit *audit, int64_t found) {
    bool is_stated =
        database_number(audit->database, "SELECT count(*) FROM state NOT INDEXED") == 1;
    int64_t stated = state_chunk_count(audit->database);
    if (!database_take_failure(audit->database) && is_stated && stated != found) {
        Error cause;
        error_set(&cause, "it says %" PRId64 ", and there are %" PRId64, stated, found);
        problems_add(audit->problems, PROBLEM_COUNT, &chunks_table, MAX_OF(stated, 0) - found,
                     text_copy("the count of chunks"), cause.message);
    }
}

static void audit_land(Audit *audit) {
    Land land = {0};
    audit->context = &land;
    if (audit_scan(audit, &chunks_table)) {
        check_count(audit, audit->rows);
    }
    audit->counts->chunks = audit->rows;
    land.has_all_stations = audit_scan(audit, &stations_table);
    audit->counts->stations = audit->rows;
    bool has_all_machines = audit_scan(audit, &machines_table);
    audit->counts->machines = audit->rows;
    audit->table = &stations_table;
    size_t cursor = 0;
    for (int64_t *key; (key = map_next(&land.machine_stations, &cursor)); free(key)) {
        audit->key = *key;
        if (has_all_machines) {
            audit_refuse(audit, PROBLEM_HOMELESS, "its machine is missing or not whole");
        }
    }
    MAP_FREE_WITH(&land.machines, chunk_release);
    map_free(&land.machine_stations);
    map_free(&land.damaged_chunks);
    audit->context = NULL;
}

static char *chunk_place(int64_t key) {
    ChunkPos chunk = chunk_of_key((uint64_t)key);
    return text_format("chunk %d,%d", chunk.x, chunk.z);
}

static char *machine_place(int64_t key) {
    BlockPos at = block_of_key(key);
    return text_format("the machine at %d %d %d", at.x, at.y, at.z);
}

static char *station_place(int64_t key) {
    BlockPos at = block_of_key(key);
    return text_format("the station at %d %d %d", at.x, at.y, at.z);
}

/* In any format. */
static bool is_chunk(int64_t key, Bytes blob) {
    Reader frame = unseal_blob(blob, key);
    return read_number(&frame, 4) == ZSTD_MAGICNUMBER &&
           ZSTD_findFrameCompressedSize(blob.data, blob.size) == 4 + frame.rest.size;
}

static bool is_machine(int64_t key, Bytes blob) {
    Machine *machine = machine_row_decode(key, blob);
    if (machine) {
        machine_release(machine);
    }
    return machine != NULL;
}

static bool is_station(int64_t key, Bytes blob) {
    return station_row_decode(key, blob, ITEM_IDS_MAX, &(StationRow){0});
}

static void explain_count(Mending *mending, Problem *problem) {
    (void)mending;
    if (problem->kind == PROBLEM_COUNT && problem->key > 0) {
        problem_set_outcome(problem, "%" PRId64 " chunks are lost, and go back to generated land",
                            problem->key);
    } else if (problem->kind == PROBLEM_COUNT) {
        problem_set_outcome(problem, "it is corrected");
    }
}

const Table chunks_table = {
    "chunks",
    "key INTEGER PRIMARY KEY, blocks BLOB NOT NULL",
    "key, blocks",
    .witnesses = {{"chunks_witness", "key", "x''"}},
    .since_format = 1,
    .check = check_chunk,
    .audit = audit_land,
    .place = chunk_place,
    .owns = is_chunk,
    .loss = "it goes back to generated land",
    .mend_after = explain_count,
};

const Table machines_table = {
    "machines",          "key INTEGER PRIMARY KEY, record BLOB NOT NULL",
    "key, record",       .witnesses = {{"machines_witness", "key", "x''"}},
    .since_format = 1,   .check = check_machine,
    .audit = audit_skip, .place = machine_place,
    .owns = is_machine,  .loss = "it comes apart into its blocks",
};

const Table stations_table = {
    "stations",          "key INTEGER PRIMARY KEY, record BLOB NOT NULL",
    "key, record",       .witnesses = {{"stations_witness", "key", "x''"}},
    .since_format = 1,   .check = check_station,
    .audit = audit_skip, .place = station_place,
    .owns = is_station,  .loss = "the items in it are lost",
};

static void check_set_aside(Audit *audit, Query *query) {
    bool is_of_machines = strcmp(row_text(query), machines_table.name) == 0;
    int64_t key = row_integer(query, INT64_MIN, INT64_MAX);
    problems_add(audit->problems, PROBLEM_ROW, audit->table, audit->key,
                 (is_of_machines ? machine_place : station_place)(key),
                 "the server found its row damaged, and moved it to the table set_aside");
    database_take_failure(audit->database);
}

const Table set_aside_table = {
    "set_aside",
    "source TEXT, key INTEGER, record BLOB, UNIQUE (source, key, record)",
    "source, key",
    .since_format = 1,
    .check = check_set_aside,
};
