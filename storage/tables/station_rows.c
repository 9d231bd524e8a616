#include "storage/tables/station_rows.h"

#include "base/text.h"
#include "storage/db/record.h"
#include "storage/db/seal.h"

enum { EXTRA_PORTS = 1, EXTRA_OWNERSHIP };

static void read_ports(Reader *value, PortList *ports) {
    ports->count = (uint8_t)read_at_most(value, 1, PORTS_MAX);
    ports->outputs = (uint16_t)read_number(value, 2);
    for (int i = 0; i < ports->count; i++) {
        ports->places[i] = (uint16_t)read_number(value, 2);
        value->failed |= ports->places[i] % 8 >= FACE_COUNT;
    }
}

static void write_ports(const PortList *ports, Buffer *out) {
    record_begin_extra(out, EXTRA_PORTS, 3 + 2 * (size_t)ports->count);
    buffer_number(out, ports->count, 1);
    buffer_number(out, ports->outputs, 2);
    for (int i = 0; i < ports->count; i++) {
        buffer_number(out, ports->places[i], 2);
    }
}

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
    for (Extra extra = {0}; record_next_extra(reader, &extra);) {
        if (extra.tag == EXTRA_PORTS) {
            read_ports(&extra.value, &row->ports);
        } else if (extra.tag == EXTRA_OWNERSHIP) {
            row->ownership.owner = (uint32_t)read_number(&extra.value, 4);
            row->ownership.aimer = (uint32_t)read_number(&extra.value, 4);
            row->ownership.aimed_tick = read_number(&extra.value, 8);
        }
    }
    return !reader->failed;
}

bool station_row_read(Database *database, int64_t key, size_t item_count, StationRow *row) {
    Query query = query_start(database, "SELECT record FROM stations WHERE key = ?");
    query_integer(&query, key);
    bool is_sound = false;
    while (query_next(&query)) {
        is_sound = station_row_decode(key, row_blob(&query), item_count, row);
    }
    return is_sound;
}

Buffer station_row_encode(const StationRow *row) {
    Buffer out = {0};
    buffer_number(&out, row->signature, 8);
    buffer_number(&out, row->switched_ports, 2);
    buffer_number(&out, (uint64_t)row->fuel_ticks, 4);
    buffer_text(&out, row->recipe);
    buffer_number(&out, (uint64_t)row->finish_tick, 8);
    buffer_number(&out, (uint64_t)row->ticks_left, 4);
    buffer_number(&out, (uint64_t)row->slot_count, 1);
    stacks_encode(row->slots, (size_t)row->slot_count, &out);
    if (row->ports.count) {
        write_ports(&row->ports, &out);
    }
    if (row->ownership.aimer) {
        record_begin_extra(&out, EXTRA_OWNERSHIP, 16);
        buffer_number(&out, row->ownership.owner | (uint64_t)row->ownership.aimer << 32, 8);
        buffer_number(&out, row->ownership.aimed_tick, 8);
    }
    seal_blob(&out, block_key(row->position));
    return out;
}

void station_row_put(RowChanges *changes, const StationRow *row) {
    Buffer out = station_row_encode(row);
    row_changes_add(
        changes,
        "INSERT INTO stations VALUES (?, ?) ON CONFLICT DO UPDATE SET record = excluded.record",
        "ib", block_key(row->position), buffer_bytes(&out));
    buffer_free(&out);
}

void station_row_remove(RowChanges *changes, BlockPos position) {
    row_changes_add(changes, "DELETE FROM stations WHERE key = ?", "i", block_key(position));
}
