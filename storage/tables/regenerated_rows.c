#include "storage/tables/regenerated_rows.h"

#include "storage/db/record.h"
#include "storage/db/seal.h"
#include "storage/tables/chunk_rows.h"
#include "storage/tables/successors.h"

/* The record is extras alone: one for all runs, one for each station, one for the drops, and the
 * chunk's attachments under their own tag. */
enum { EXTRA_RUNS = 3, EXTRA_STATION, EXTRA_DROPS };

static int64_t seal_key(int64_t id) {
    return (int64_t)checksum_of(bytes_of_text("regenerated"), (uint64_t)id);
}

void chunk_loss_free(ChunkLoss *loss) {
    ARRAY_EACH (i, &loss->stations) {
        if (loss->stations.items[i].machine) {
            machine_release(loss->stations.items[i].machine);
        }
        ARRAY_FREE(&loss->stations.items[i].blocks);
    }
    ARRAY_FREE(&loss->runs);
    ARRAY_FREE(&loss->stations);
    chunk_release(loss->rest);
    *loss = (ChunkLoss){0};
}

/* Empties `value`. */
static void add_extra(Buffer *record, uint8_t tag, Buffer *value) {
    record_begin_extra(record, tag, value->size);
    buffer_append(record, value->data, value->size);
    value->size = 0;
}

static void write_station(const LostStation *lost, Buffer *out) {
    buffer_number(out, (uint64_t)block_key(lost->row.position), 8);
    buffer_number(out, lost->machine != NULL, 1);
    if (lost->machine) {
        machine_encode(lost->machine, out);
    }
    ARRAY_EACH (i, &lost->blocks) {
        buffer_number(out, lost->blocks.items[i], 2);
    }
    Buffer row = station_row_encode(&lost->row);
    buffer_append(out, row.data, row.size);
    buffer_free(&row);
}

void regenerated_row_put(RowChanges *changes, int64_t id, const ChunkLoss *loss) {
    Buffer record = {0}, value = {0};
    ARRAY_EACH (i, &loss->runs) {
        CellRun run = loss->runs.items[i];
        buffer_number(&value, run.first | (uint32_t)run.last << 16, 4);
        buffer_number(&value, run.built | (uint32_t)run.natural << 16, 4);
    }
    add_extra(&record, EXTRA_RUNS, &value);
    ARRAY_EACH (i, &loss->stations) {
        write_station(&loss->stations.items[i], &value);
        add_extra(&record, EXTRA_STATION, &value);
    }
    chunk_encode_drops(loss->rest, &value);
    add_extra(&record, EXTRA_DROPS, &value);
    chunk_row_write_attachments(loss->rest, &record);
    seal_blob(&record, seal_key(id));
    row_changes_add(changes, "INSERT OR REPLACE INTO regenerated VALUES (?, ?)", "ib", id,
                    buffer_bytes(&record));
    buffer_free(&record);
    buffer_free(&value);
}

static BlockId read_block(const Database *database, Reader *reader, IdCounts ids) {
    return block_successor(database, (BlockId)read_at_most(reader, 2, ids.blocks - 1));
}

static LostStation read_station(const Database *database, Reader *reader, IdCounts ids) {
    int64_t key = (int64_t)read_at_most(reader, 8, INT64_MAX);
    LostStation lost = {read_number(reader, 1) ? machine_decode(reader) : NULL};
    for (int i = lost.machine ? machine_box_cells(lost.machine) : 1; i > 0; i--) {
        ARRAY_PUSH(&lost.blocks, read_block(database, reader, ids));
    }
    reader->failed |= !station_row_decode(key, reader->rest, ids.items, &lost.row);
    stacks_take_successors(database, lost.row.slots, lost.row.slot_count);
    return lost;
}

static bool decode(const Database *database, int64_t id, Bytes blob, IdCounts ids,
                   ChunkLoss *loss) {
    Reader record = unseal_blob(blob, seal_key(id));
    *loss = (ChunkLoss){.rest = chunk_create()};
    for (Extra extra = {0}; record_next_extra(&record, &extra);) {
        Reader *value = &extra.value;
        while (extra.tag == EXTRA_RUNS && value->rest.size && !value->failed) {
            CellRun run = {(uint16_t)read_number(value, 2)};
            run.last = (uint16_t)read_number(value, 2);
            run.built = read_block(database, value, ids);
            run.natural = read_block(database, value, ids);
            ARRAY_PUSH(&loss->runs, run);
        }
        if (extra.tag == EXTRA_STATION) {
            LostStation lost = read_station(database, value, ids);
            ARRAY_PUSH(&loss->stations, lost);
        } else if (extra.tag == EXTRA_DROPS) {
            chunk_decode_drops(loss->rest, value, ids.items);
        } else if (extra.tag == EXTRA_ATTACHMENT) {
            chunk_row_read_attachment(loss->rest, value);
        }
    }
    if (!record.failed) {
        chunk_take_successors(database, loss->rest);
    }
    return !record.failed;
}

bool regenerated_row_read(Database *database, int64_t id, IdCounts ids, ChunkLoss *loss) {
    Query query = query_start_witnessed(
        database, "SELECT id, record FROM regenerated NOT INDEXED WHERE id = ?",
        "SELECT id FROM regenerated INDEXED BY regenerated_witness WHERE id = ?");
    query_integer(&query, id);
    bool is_sound = false;
    while (query_next(&query)) {
        row_integer(&query, id, id);
        is_sound = !loss->rest && decode(database, id, row_blob(&query), ids, loss);
    }
    return is_sound;
}

void regenerated_rows_remove(RowChanges *changes, int64_t first_id, int64_t last_id) {
    row_changes_add(changes, "DELETE FROM regenerated WHERE id BETWEEN ? AND ?", "ii", first_id,
                    last_id);
}

static bool is_loss(int64_t id, Bytes blob) {
    return !unseal_blob(blob, seal_key(id)).failed;
}

static void check_loss(Audit *audit, Query *row) {
    int64_t id = row_integer(row, INT64_MIN, INT64_MAX);
    Bytes blob = row_blob(row);
    ChunkLoss loss;
    if (!decode(audit->database, id, blob, audit->ids, &loss)) {
        audit_refuse(audit, PROBLEM_ROW, audit_blob_damage(blob, seal_key(id)));
    }
    chunk_loss_free(&loss);
}

const Table regenerated_table = {
    "regenerated",
    "id INTEGER PRIMARY KEY, record BLOB NOT NULL",
    "id, record",
    .witnesses = {{"regenerated_witness", "id", "x''"}},
    .check = check_loss,
    .owns = is_loss,
    .loss = "undo leaves that chunk regenerated",
};
