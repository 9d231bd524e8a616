#include "storage/station_rows.h"

#include "protocol/base/text.h"

static bool decode(Reader *reader, size_t item_count, StationRow *row) {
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

void station_rows_read(Database *database, ChunkPos position, size_t item_count,
                       StationRows *rows) {
    Query query =
        query_start(database, "SELECT key, record FROM stations WHERE key BETWEEN ? AND ?");
    query_integer(&query, cell_key(position, 0));
    query_integer(&query, cell_key(position, CHUNK_CELLS - 1));
    while (query_next(&query)) {
        StationRow row = {
            block_of_cell(position, (int)(row_integer(&query, 0, INT64_MAX) % CHUNK_CELLS))};
        if (!decode(&(Reader){row_blob(&query)}, item_count, &row)) {
            database_fail(database, "the contents of %d %d %d are damaged", row.position.x,
                          row.position.y, row.position.z);
        }
        ARRAY_PUSH(rows, row);
    }
}

static int64_t key_of(BlockPos position) {
    return cell_key(chunk_containing(position), cell_of(position));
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
    row_changes_add(changes, "INSERT OR REPLACE INTO stations VALUES (?, ?)", "ib",
                    key_of(row->position), buffer_bytes(&out));
    buffer_free(&out);
}

void station_row_remove(RowChanges *changes, BlockPos position) {
    row_changes_add(changes, "DELETE FROM stations WHERE key = ?", "i", key_of(position));
}
