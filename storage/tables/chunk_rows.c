#include "storage/tables/chunk_rows.h"

#include "storage/db/migration.h"
#include "storage/db/record.h"
#include "storage/db/seal.h"
#include "storage/tables/successors.h"

void chunk_row_read_attachment(Chunk *chunk, Reader *value) {
    char *name = read_text(value, sizeof chunk->attachments.items->name - 1);
    if (!value->failed) {
        buffer_append(chunk_change_attachment(chunk, name), value->rest.data, value->rest.size);
    }
    free(name);
}

Chunk *chunk_row_decode(Compressor *compressor, int64_t key, Bytes blob, IdCounts ids) {
    Reader frame = unseal_blob(blob, key), reader = {0};
    reader.failed =
        frame.failed ||
        !expand_bytes(compressor, frame.rest, CHUNK_ENCODED_MAX + CHUNK_ATTACHED_MAX, &reader.rest);
    Chunk *chunk = chunk_create();
    chunk_decode_blocks(chunk, &reader, ids.blocks);
    chunk_decode_drops(chunk, &reader, ids.items);
    for (Extra extra = {0}; record_next_extra(&reader, &extra);) {
        if (extra.tag == EXTRA_ATTACHMENT) {
            chunk_row_read_attachment(chunk, &extra.value);
        }
    }
    if (reader.failed) {
        chunk_release(chunk);
        return NULL;
    }
    return chunk;
}

Machine *machine_row_decode(int64_t key, Bytes blob) {
    Reader reader = unseal_blob(blob, key);
    Machine *machine = machine_decode(&reader);
    if (machine && (!record_finish(&reader) || block_key(machine->master) != key)) {
        machine_release(machine);
        return NULL;
    }
    return machine;
}

static void set_aside(StoredChunk *stored, bool is_machine, ChunkPos position, int64_t key,
                      Bytes blob) {
    BlockPos at = block_of_cell(position, (int)(key % CHUNK_CELLS));
    ARRAY_PUSH(&stored->damage,
               text_format("the %s at %d %d %d", is_machine ? "machine" : "stored contents", at.x,
                           at.y, at.z));
    row_changes_add(&stored->setting_aside, "INSERT OR IGNORE INTO set_aside VALUES (?, ?, ?)",
                    "tib", is_machine ? "machines" : "stations", key, blob);
    row_changes_add(&stored->setting_aside,
                    is_machine ? "DELETE FROM machines WHERE key = ? AND record = ?"
                               : "DELETE FROM stations WHERE key = ? AND record = ?",
                    "ib", key, blob);
}

/* Binds the keys of the chunks from `first` to `last`, which differ only in z. */
static void bind_between(Query *query, ChunkPos first, ChunkPos last) {
    query_integer(query, cell_key(first, 0));
    query_integer(query, cell_key(last, CHUNK_CELLS - 1));
}

static void read_machines(Database *database, ChunkPos position, StoredChunk *stored) {
    for (int32_t x = position.x - 1; x <= position.x + 1; x++) {
        Query query = query_start_witnessed(
            database, "SELECT key, record FROM machines NOT INDEXED WHERE key BETWEEN ? AND ?",
            "SELECT key FROM machines INDEXED BY machines_witness WHERE key BETWEEN ? AND ?");
        bind_between(&query, (ChunkPos){x, position.z - 1}, (ChunkPos){x, position.z + 1});
        while (query_next(&query)) {
            int64_t key = row_integer(&query, 0, INT64_MAX);
            Bytes blob = row_blob(&query);
            Machine *machine = machine_row_decode(key, blob);
            if (!machine && key / CHUNK_CELLS == (int64_t)chunk_key(position)) {
                set_aside(stored, true, position, key, blob);
            } else if (machine && machine_touches(machine, position)) {
                machine->working = false; /* until its chunk ticks */
                ARRAY_PUSH(&stored->chunk->machines, machine);
            } else if (machine) {
                machine_release(machine);
            }
        }
    }
    if (stored->chunk->machines.count > CHUNK_MACHINES_MAX) {
        database_fail(database, "chunk %d,%d has too many machines", position.x, position.z);
    }
}

static void read_stations(Database *database, ChunkPos position, IdCounts ids,
                          StoredChunk *stored) {
    Query query = query_start_witnessed(
        database, "SELECT key, record FROM stations NOT INDEXED WHERE key BETWEEN ? AND ?",
        "SELECT key FROM stations INDEXED BY stations_witness WHERE key BETWEEN ? AND ?");
    bind_between(&query, position, position);
    while (query_next(&query)) {
        int64_t key = row_integer(&query, 0, INT64_MAX);
        Bytes blob = row_blob(&query);
        StationRow row;
        if (station_row_decode(key, blob, ids.items, &row)) {
            stacks_take_successors(database, row.slots, row.slot_count);
            ARRAY_PUSH(&stored->stations, row);
        } else {
            set_aside(stored, false, position, key, blob);
        }
    }
}

bool chunk_row_read(Database *database, ChunkPos position, IdCounts ids, StoredChunk *stored,
                    Error *error) {
    *stored = (StoredChunk){0};
    database_begin(database);
    Query query =
        query_start_witnessed(database, "SELECT key, blocks FROM chunks NOT INDEXED WHERE key = ?",
                              "SELECT key FROM chunks INDEXED BY chunks_witness WHERE key = ?");
    query_integer(&query, (int64_t)chunk_key(position));
    while (query_next(&query)) {
        chunk_release(stored->chunk);
        int64_t key = row_integer(&query, 0, INT64_MAX);
        Bytes blob = row_converted(&query, "chunks", key);
        stored->chunk = chunk_row_decode(&database->compressor, key, blob, ids);
        stored->is_damaged = !stored->chunk;
    }
    if (stored->chunk) {
        chunk_take_successors(database, stored->chunk);
        read_machines(database, position, stored);
        read_stations(database, position, ids, stored);
    }
    return database_end(database, error);
}

void stored_chunk_free(StoredChunk *stored) {
    chunk_release(stored->chunk);
    ARRAY_FREE(&stored->stations);
    text_list_free(&stored->damage);
    row_changes_free(&stored->setting_aside);
    *stored = (StoredChunk){0};
}

/* Writes the connection's scratch bytes under the key. */
static void write_scratch(Database *database, const char *sql, int64_t key) {
    Query query = query_start(database, sql);
    query_integer(&query, key);
    query_blob(&query, buffer_bytes(&database->scratch));
    query_run(&query);
}

static void write_machines(Database *database, ChunkPos position, const Chunk *chunk) {
    Query query = query_start(database, "DELETE FROM machines WHERE key BETWEEN ? AND ?");
    bind_between(&query, position, position);
    query_run(&query);
    ARRAY_EACH (i, &chunk->machines) {
        const Machine *machine = chunk->machines.items[i];
        if (chunk_same(chunk_containing(machine->master), position)) {
            database->scratch.size = 0;
            machine_encode(machine, &database->scratch);
            seal_blob(&database->scratch, block_key(machine->master));
            write_scratch(database, "INSERT INTO machines VALUES (?, ?)",
                          block_key(machine->master));
        }
    }
}

void chunk_row_write_attachments(const Chunk *chunk, Buffer *blob) {
    ARRAY_EACH (i, &chunk->attachments) {
        const Attachment *attached = &chunk->attachments.items[i];
        if (attached->bytes.size) {
            record_begin_extra(blob, EXTRA_ATTACHMENT,
                               2 + strlen(attached->name) + attached->bytes.size);
            buffer_text(blob, attached->name);
            buffer_append(blob, attached->bytes.data, attached->bytes.size);
        }
    }
}

void chunk_row_encode(Compressor *compressor, int64_t key, const Chunk *chunk, Buffer *blob) {
    blob->size = 0;
    chunk_encode_blocks(chunk, blob);
    chunk_encode_drops(chunk, blob);
    chunk_row_write_attachments(chunk, blob);
    Bytes frame = compress_bytes(compressor, buffer_bytes(blob));
    blob->size = 0;
    buffer_append(blob, frame.data, frame.size);
    seal_blob(blob, key);
}

static void remove_row(Database *database, const char *sql, ChunkPos position) {
    Query query = query_start(database, sql);
    query_integer(&query, (int64_t)chunk_key(position));
    query_run(&query);
}

static void outdate_overview(Database *database, ChunkPos position) {
    remove_row(database, "DELETE FROM overviews WHERE key = ?", position);
}

void chunk_row_write(Database *database, ChunkPos position, const Chunk *chunk) {
    chunk_row_encode(&database->compressor, (int64_t)chunk_key(position), chunk,
                     &database->scratch);
    write_scratch(
        database,
        "INSERT INTO chunks VALUES (?, ?) ON CONFLICT DO UPDATE SET blocks = excluded.blocks",
        (int64_t)chunk_key(position));
    write_machines(database, position, chunk);
    outdate_overview(database, position);
}

void chunk_row_remove(Database *database, ChunkPos position) {
    remove_row(database, "DELETE FROM chunks WHERE key = ?", position);
    outdate_overview(database, position);
    write_machines(database, position, &(Chunk){0});
}
