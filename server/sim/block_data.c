#include "server/sim/block_data.h"

static const char attachment[] = "block data";

Bytes block_data_records(const Chunk *chunk) {
    return chunk_attachment(chunk, attachment);
}

static Bytes records_at(const Sim *sim, BlockPos cell) {
    return block_data_records(world_chunk(sim->world, chunk_containing(cell)));
}

Bytes block_data(const Sim *sim, BlockPos cell) {
    return cell_data_find(records_at(sim, cell), cell_of(cell));
}

void block_data_note_all(Sim *sim, ChunkPos position) {
    Reader reader = {block_data_records(world_chunk(sim->world, position))};
    for (CellData record; cell_data_next(&reader, &record);) {
        world_note_data(sim->world, block_of_cell(position, record.cell));
    }
}

static bool check_change(const Change *change, Verdict *refusal) {
    size_t added = 0;
    ARRAY_EACH (i, &change->data) {
        const DataEdit *edit = &change->data.items[i];
        size_t before = block_data(change->sim, edit->cell).size;
        if (edit->data.size <= before) {
            continue;
        }
        added += CELL_DATA_HEAD_BYTES + edit->data.size - before;
        const Chunk *chunk = world_chunk(change->sim->world, chunk_containing(edit->cell));
        if (edit->data.size > BLOCK_DATA_MAX ||
            records_at(change->sim, edit->cell).size + added > CHUNK_BLOCK_DATA_MAX ||
            chunk_attached_bytes(chunk) + sizeof(Attachment) + added > CHUNK_ATTACHED_MAX) {
            return REFUSE(refusal, "too_large",
                          "a block holds at most %d bytes of data, and a chunk %d KiB",
                          BLOCK_DATA_MAX, CHUNK_BLOCK_DATA_MAX >> 10);
        }
    }
    return true;
}

static void store(const Change *change, BlockPos cell, Bytes data) {
    World *world = change->sim->world;
    if (data.size || block_data(change->sim, cell).size) {
        cell_data_put(world_change_attachment(world, chunk_containing(cell), attachment,
                                              change->cause.is_delayed ? SAVE_LATER : SAVE_NOW),
                      (CellData){cell_of(cell), data});
        world_note_data(world, cell);
    }
}

static void change_applied(const Change *change) {
    ARRAY_EACH (i, &change->cells) {
        const CellEdit *edit = &change->cells.items[i];
        if (!edit->is_restating && edit->before != edit->after) {
            store(change, edit->cell, (Bytes){0});
        }
    }
    ARRAY_EACH (i, &change->data) {
        store(change, change->data.items[i].cell, buffer_bytes(&change->data.items[i].data));
    }
}

const Feature block_data_feature = {.check_change = check_change, .change_applied = change_applied};
