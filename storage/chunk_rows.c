#include "storage/chunk_rows.h"

static void read_machines(Database *database, ChunkPos position, Chunk *chunk) {
    for (int32_t x = position.x - 1; x <= position.x + 1; x++) {
        Query query =
            query_start(database, "SELECT record FROM machines WHERE key BETWEEN ? AND ?");
        query_integer(&query, cell_key((ChunkPos){x, position.z - 1}, 0));
        query_integer(&query, cell_key((ChunkPos){x, position.z + 1}, CHUNK_CELLS - 1));
        while (query_next(&query)) {
            Machine *machine = machine_decode(&(Reader){row_blob(&query)});
            if (!machine || chunk->machines.count > CHUNK_MACHINES_MAX) {
                database_fail(database, "a machine near chunk %d,%d is damaged", position.x,
                              position.z);
            }
            if (machine && machine_touches(machine, position)) {
                machine->working = false; /* until its chunk ticks */
                ARRAY_PUSH(&chunk->machines, machine);
            } else if (machine) {
                machine_release(machine);
            }
        }
    }
}

bool chunk_row_read(Database *database, ChunkPos position, IdCounts ids, Chunk **chunk,
                    StationRows *stations, Error *error) {
    *chunk = NULL;
    database_begin(database);
    Query query = query_start(database, "SELECT blocks FROM chunks WHERE key = ?");
    query_integer(&query, (int64_t)chunk_key(position));
    while (query_next(&query)) {
        Reader reader = {0};
        reader.failed =
            !expand_bytes(&database->compressor, row_blob(&query), CHUNK_ENCODED_MAX, &reader.rest);
        *chunk = chunk_create();
        chunk_decode_blocks(*chunk, &reader, ids.blocks);
        chunk_decode_drops(*chunk, &reader, ids.items);
        Bytes unsettled = read_bytes(&reader, read_at_most(&reader, 1, 1) * UNSETTLED_BYTES);
        (*chunk)->unsettled = unsettled.size ? memory_copy(unsettled.data, unsettled.size) : NULL;
        if (!reader_finished(&reader)) {
            database_fail(database, "chunk %d,%d is damaged", position.x, position.z);
        }
        read_machines(database, position, *chunk);
        station_rows_read(database, position, ids.items, stations);
    }
    if (!database_end(database, error)) {
        chunk_release(*chunk);
        *chunk = NULL;
        return false;
    }
    return true;
}

static void write_machines(Database *database, ChunkPos position, const Chunk *chunk) {
    Query query = query_start(database, "DELETE FROM machines WHERE key BETWEEN ? AND ?");
    query_integer(&query, cell_key(position, 0));
    query_integer(&query, cell_key(position, CHUNK_CELLS - 1));
    query_run(&query);
    ARRAY_EACH (i, &chunk->machines) {
        const Machine *machine = chunk->machines.items[i];
        if (chunk_same(chunk_containing(machine->master), position)) {
            database->scratch.size = 0;
            machine_encode(machine, &database->scratch);
            query = query_start(database, "INSERT INTO machines VALUES (?, ?)");
            query_integer(&query, cell_key(position, cell_of(machine->master)));
            query_blob(&query, buffer_bytes(&database->scratch));
            query_run(&query);
        }
    }
}

void chunk_row_write(Database *database, ChunkPos position, const Chunk *chunk) {
    database->scratch.size = 0;
    chunk_encode_blocks(chunk, &database->scratch);
    chunk_encode_drops(chunk, &database->scratch);
    buffer_number(&database->scratch, chunk->unsettled != NULL, 1);
    buffer_append(&database->scratch, chunk->unsettled, chunk->unsettled ? UNSETTLED_BYTES : 0);
    Query query = query_start(database, "INSERT INTO chunks VALUES (?, ?)"
                                        " ON CONFLICT DO UPDATE SET blocks = excluded.blocks");
    query_integer(&query, (int64_t)chunk_key(position));
    query_blob(&query, compress_bytes(&database->compressor, buffer_bytes(&database->scratch)));
    query_run(&query);
    write_machines(database, position, chunk);
}
