#include "storage/tables/station_rows.h"

#include "base/text.h"
#include "storage/db/seal.h"

bool station_row_decode(int64_t key, Bytes blob, size_t item_count, StationRow *row) {
    Reader sealed = unseal_blob(blob, key), *reader = &sealed;
    *row = (StationRow){block_of_key(key)};
    row->signature = read_number(reader, 8);
    row->switched_ports = (uint16_t)read_number(reader, 2);
    row->fuel_ticks = (int32_t)read_at_most(reader, 4, INT32_MAX / 2);
    char *recipe = read_text(reader, BLOCK_WORD_MAX);
    text_print(row->recipe, sizeof row->recipe, "%s", recipe);
    free(recipe);
    row->finish_tick = (int64_t)read_at_most(reader, 8, (uint64_t)1 << 53);
    row->ticks_left = (int32_t)read_at_most(reader, 4, INT32_MAX);
    row->slot_count = (int)read_at_most(reader, 1, STATION_SLOTS_MAX);
    stacks_decode(row->slots, (size_t)row->slot_count, reader, item_count);
    return reader_finished(reader);
}

void station_row_put(RowChanges *changes, const StationRow *row) {
    Buffer out = {0};
    buffer_number(&out, row->signature, 8);
    buffer_number(&out, row->switched_ports, 2);
    buffer_number(&out, (uint64_t)row->fuel_ticks, 4);
    buffer_text(&out, row->recipe);
    buffer_number(&out, (uint64_t)row->finish_tick, 8);
    buffer_number(&out, (uint64_t)row->ticks_left, 4);
    buffer_number(&out, (uint64_t)row->slot_count, 1);
    stacks_encode(row->slots, (size_t)row->slot_count, &out);
    seal_blob(&out, block_key(row->position));
    row_changes_add(
        changes,
        "INSERT INTO stations VALUES (?, ?) ON CONFLICT DO UPDATE SET record = excluded.record",
        "ib", block_key(row->position), buffer_bytes(&out));
    buffer_free(&out);
}

void station_row_remove(RowChanges *changes, BlockPos position) {
    row_changes_add(changes, "DELETE FROM stations WHERE key = ?", "i", block_key(position));
}
