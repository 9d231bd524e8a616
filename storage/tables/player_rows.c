#include "storage/tables/player_rows.h"

#include <string.h>

#include "base/text.h"
#include "storage/db/seal.h"

int64_t player_row_seal_key(const PlayerRow *row) {
    uint64_t of_name = checksum_of(bytes_of_text(row->name), row->id);
    return (int64_t)checksum_of((Bytes){row->key, sizeof row->key}, of_name);
}

bool player_row_decode(Bytes record, size_t item_count, PlayerRow *row) {
    Reader reader = unseal_blob(record, player_row_seal_key(row));
    PlayerRow read = *row;
    read.mode = (Mode)read_at_most(&reader, 1, MODE_COUNT - 1);
    for (int axis = 0; axis < 3; axis++) {
        int64_t at = read.feet.axis[axis] = (int64_t)read_number(&reader, 8);
        reader.failed |= at < -(int64_t)WORLD_EDGE * UNIT || at > (int64_t)WORLD_EDGE * UNIT;
    }
    read.look.yaw = (uint16_t)read_number(&reader, 2);
    read.look.pitch = (int16_t)((int)read_at_most(&reader, 2, 2 * QUARTER_TURN) - QUARTER_TURN);
    read.landed = read_at_most(&reader, 1, 1);
    read.selected = (int)read_at_most(&reader, 1, HOTBAR_SLOTS - 1);
    size_t slot_count = read_at_most(&reader, 1, INVENTORY_SLOTS);
    memset(read.slots, 0, sizeof read.slots);
    stacks_decode(read.slots, slot_count, &reader, item_count);
    read.role = (Role)read_at_most(&reader, 1, ROLE_ADMIN);
    read.is_allowed = read_at_most(&reader, 1, 1);
    read.claim_until = (int64_t)read_number(&reader, 8);
    Bytes claim = read_bytes(&reader, read.claim_until ? CLAIM_HASH_SIZE : 0);
    if (claim.size) {
        memcpy(read.claim_hash, claim.data, claim.size);
    }
    if (reader_finished(&reader)) {
        *row = read;
    }
    return reader_finished(&reader);
}

PlayerRow player_row_take(Query *query, size_t item_count) {
    PlayerRow row = {.id = (uint32_t)row_integer(query, 1, INT32_MAX)};
    Bytes name = row_blob(query), key = row_blob(query);
    text_print(row.name, sizeof row.name, "%.*s", (int)name.size,
               name.size ? (const char *)name.data : "");
    text_make_printable(row.name);
    if (key.size) {
        memcpy(row.key, key.data, MIN_OF(key.size, sizeof row.key));
    }
    row.is_damaged = !player_row_decode(row_blob(query), item_count, &row);
    return row;
}

void player_rows_read(Database *database, size_t item_count, PlayerRows *rows) {
    Query query = query_start_witnessed(
        database, "SELECT id, name, key, record FROM players NOT INDEXED",
        "SELECT id, name FROM players INDEXED BY sqlite_autoindex_players_1 ORDER BY id");
    while (query_next(&query)) {
        ARRAY_PUSH(rows, player_row_take(&query, item_count));
    }
}

void player_row_write(Database *database, const PlayerRow *row) {
    Buffer *record = &database->scratch;
    record->size = 0;
    buffer_number(record, row->mode, 1);
    for (int axis = 0; axis < 3; axis++) {
        buffer_number(record, (uint64_t)row->feet.axis[axis], 8);
    }
    buffer_number(record, row->look.yaw, 2);
    buffer_number(record, (uint64_t)row->look.pitch + QUARTER_TURN, 2);
    buffer_number(record, row->landed, 1);
    buffer_number(record, (uint64_t)row->selected, 1);
    buffer_number(record, INVENTORY_SLOTS, 1);
    stacks_encode(row->slots, INVENTORY_SLOTS, record);
    buffer_number(record, row->role, 1);
    buffer_number(record, row->is_allowed, 1);
    buffer_number(record, (uint64_t)row->claim_until, 8);
    buffer_append(record, row->claim_hash, row->claim_until ? CLAIM_HASH_SIZE : 0);
    seal_blob(record, player_row_seal_key(row));
    Query query = query_start(database, "INSERT INTO players VALUES (?1, ?2, ?3, ?4)"
                                        " ON CONFLICT (id) DO UPDATE SET key = ?3, record = ?4");
    query_integer(&query, row->id);
    query_text(&query, row->name);
    query_blob(&query, (Bytes){row->key, sizeof row->key});
    query_blob(&query, buffer_bytes(record));
    query_run(&query);
}

void advancement_rows_read(Database *database,
                           void (*found)(void *context, uint32_t player, const char *machine),
                           void *context) {
    for (Query query =
             query_start_witnessed(database, "SELECT player, machine FROM advancements NOT INDEXED",
                                   "SELECT player, machine FROM advancements INDEXED BY "
                                   "sqlite_autoindex_advancements_1 ORDER BY rowid");
         query_next(&query);) {
        uint32_t player = (uint32_t)row_integer(&query, 1, INT32_MAX);
        found(context, player, row_text(&query));
    }
}

void advancement_row_add(RowChanges *changes, uint32_t player, const char *machine) {
    row_changes_add(changes, "INSERT INTO advancements VALUES (?, ?)", "it", (int64_t)player,
                    machine);
}
