#include "storage/player_rows.h"

#include "protocol/base/text.h"

void player_rows_read(Database *database, size_t item_count, PlayerRows *rows) {
    Query query = query_start(database, "SELECT id, name, key, mode, x, y, z, yaw, pitch, landed, "
                                        "selected, slots FROM players ORDER BY id");
    while (query_next(&query)) {
        PlayerRow row = {.id = (uint32_t)row_integer(&query, 1, INT32_MAX)};
        text_print(row.name, sizeof row.name, "%s", row_text(&query));
        row_fixed(&query, row.key, sizeof row.key);
        row.mode = (Mode)row_integer(&query, 0, MODE_COUNT - 1);
        for (int axis = 0; axis < 3; axis++) {
            row.feet.axis[axis] =
                row_integer(&query, -(int64_t)WORLD_EDGE * UNIT, (int64_t)WORLD_EDGE * UNIT);
        }
        row.look.yaw = (uint16_t)row_integer(&query, 0, UINT16_MAX);
        row.look.pitch = (int16_t)row_integer(&query, -QUARTER_TURN, QUARTER_TURN);
        row.landed = row_integer(&query, 0, 1);
        row.selected = (int)row_integer(&query, 0, HOTBAR_SLOTS - 1);
        Reader slots = {row_blob(&query)};
        stacks_decode(row.slots, INVENTORY_SLOTS, &slots, item_count);
        if (!reader_finished(&slots)) {
            database_fail(database, "the inventory of %s is damaged", row.name);
        }
        ARRAY_PUSH(rows, row);
    }
}

void player_row_write(Database *database, const PlayerRow *row) {
    Query query = query_start(
        database,
        "INSERT INTO players VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)"
        " ON CONFLICT (id) DO UPDATE SET (mode, x, y, z, yaw, pitch, landed, selected, slots)"
        " = (?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)");
    query_integer(&query, row->id);
    query_text(&query, row->name);
    query_blob(&query, (Bytes){row->key, sizeof row->key});
    query_integer(&query, row->mode);
    for (int axis = 0; axis < 3; axis++) {
        query_integer(&query, row->feet.axis[axis]);
    }
    query_integer(&query, row->look.yaw);
    query_integer(&query, row->look.pitch);
    query_integer(&query, row->landed);
    query_integer(&query, row->selected);
    database->scratch.size = 0;
    stacks_encode(row->slots, INVENTORY_SLOTS, &database->scratch);
    query_blob(&query, buffer_bytes(&database->scratch));
    query_run(&query);
}

void advancement_rows_read(Database *database,
                           void (*found)(void *context, uint32_t player, const char *machine),
                           void *context) {
    for (Query query =
             query_start(database, "SELECT player, machine FROM advancements ORDER BY rowid");
         query_next(&query);) {
        uint32_t player = (uint32_t)row_integer(&query, 1, INT32_MAX);
        found(context, player, row_text(&query));
    }
}

void advancement_row_add(RowChanges *changes, uint32_t player, const char *machine) {
    row_changes_add(changes, "INSERT INTO advancements VALUES (?, ?)", "it", (int64_t)player,
                    machine);
}
