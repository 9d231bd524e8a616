#include "server/sim/block_data.h"

/* Records of a cell (2 bytes), a size (2) and the data. */
static const char attachment[] = "block data";
enum { RECORD_HEAD_BYTES = 4 };

static Bytes records_at(const Sim *sim, BlockPos cell) {
    return chunk_attachment(world_chunk(sim->world, chunk_containing(cell)), attachment);
}

Bytes block_data(const Sim *sim, BlockPos cell) {
    for (Reader reader = {records_at(sim, cell)}; reader.rest.size && !reader.failed;) {
        bool is_own = read_number(&reader, 2) == (uint64_t)cell_of(cell);
        Bytes data = read_bytes(&reader, read_number(&reader, 2));
        if (is_own) {
            return data;
        }
    }
    return (Bytes){0};
}

static bool check_change(const Change *change, Verdict *refusal) {
    size_t added = 0;
    ARRAY_EACH (i, &change->data) {
        const DataEdit *edit = &change->data.items[i];
        size_t before = block_data(change->sim, edit->cell).size;
        if (edit->data.size <= before) {
            continue;
        }
        added += RECORD_HEAD_BYTES + edit->data.size - before;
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
    Bytes old = block_data(change->sim, cell);
    if (!old.size && !data.size) {
        return;
    }
    size_t end = old.size ? (size_t)(old.data - records_at(change->sim, cell).data) + old.size : 0;
    Buffer *records =
        world_change_attachment(change->sim->world, chunk_containing(cell), attachment,
                                change->cause.is_delayed ? SAVE_LATER : SAVE_NOW);
    if (old.size) {
        size_t size = RECORD_HEAD_BYTES + old.size;
        memmove(records->data + end - size, records->data + end, records->size - end);
        records->size -= size;
    }
    if (data.size) {
        buffer_number(records, (uint64_t)cell_of(cell), 2);
        buffer_number(records, data.size, 2);
        buffer_append(records, data.data, data.size);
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
