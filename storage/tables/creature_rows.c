#include "storage/tables/creature_rows.h"

#include "base/text.h"
#include "storage/db/audit.h"
#include "storage/db/record.h"
#include "storage/db/seal.h"

/* The record is extras alone. */
enum {
    EXTRA_DEATH = 1,
    EXTRA_BODY,
    EXTRA_NAME,
    EXTRA_FARMING,
    EXTRA_TRADES,
    EXTRA_SERIAL,
    EXTRA_KEEPER,
    EXTRA_DATA
};

extern const Table creatures_table;

static int64_t seal_key(int64_t key) {
    return (int64_t)checksum_of(bytes_of_text("creatures"), (uint64_t)key);
}

static void write_body(const CreatureRow *row, Buffer *out) {
    record_begin_extra(out, EXTRA_BODY, 4 + strlen(row->kind) + strlen(row->variant) + 24 + 3 + 8);
    buffer_text(out, row->kind);
    buffer_text(out, row->variant);
    for (int axis = 0; axis < 3; axis++) {
        buffer_number(out, (uint64_t)row->feet.axis[axis], 8);
    }
    buffer_number(out, row->yaw, 2);
    buffer_number(out, (uint64_t)row->state.health, 1);
    BlockPos home = row->state.home;
    home.y = CLAMP(home.y, 0, CHUNK_HEIGHT - 1);
    buffer_number(out, (uint64_t)block_key(home), 8);
}

void creature_encode(const CreatureRow *row, Buffer *out) {
    const CreatureState *state = &row->state;
    if (row->died_tick) {
        record_begin_extra(out, EXTRA_DEATH, 8);
        buffer_number(out, row->died_tick, 8);
        return;
    }
    write_body(row, out);
    if (state->name[0]) {
        record_begin_extra(out, EXTRA_NAME, 2 + strlen(state->name));
        buffer_text(out, state->name);
    }
    if (state->grown_tick || state->fertile_tick || state->is_shorn || state->leader) {
        record_begin_extra(out, EXTRA_FARMING, 21);
        buffer_number(out, state->grown_tick, 8);
        buffer_number(out, state->fertile_tick, 8);
        buffer_number(out, state->is_shorn, 1);
        buffer_number(out, state->leader, 4);
    }
    if (state->trade_tick) {
        record_begin_extra(out, EXTRA_TRADES, 8 + TRADES_MAX);
        buffer_number(out, state->trade_tick, 8);
        buffer_append(out, state->traded, TRADES_MAX);
    }
    if (state->keeper) {
        record_begin_extra(out, EXTRA_KEEPER, 4);
        buffer_number(out, state->keeper, 4);
    }
    if (state->serial) {
        record_begin_extra(out, EXTRA_SERIAL, 8);
        buffer_number(out, state->serial, 8);
    }
}

static void read_into(Reader *reader, char *text, size_t size) {
    char *read = read_text(reader, size - 1);
    text_print(text, size, "%s", read);
    free(read);
}

static uint64_t read_tick(Reader *reader) {
    return read_at_most(reader, 8, (uint64_t)1 << 53);
}

static void read_body(Reader *value, CreatureRow *row) {
    const int64_t edge = (int64_t)WORLD_EDGE * UNIT;
    read_into(value, row->kind, sizeof row->kind);
    read_into(value, row->variant, sizeof row->variant);
    for (int axis = 0; axis < 3; axis++) {
        int64_t at = row->feet.axis[axis] = (int64_t)read_number(value, 8);
        value->failed |= at < (axis == AXIS_Y ? 0 : -edge) || at >= edge;
    }
    row->yaw = (uint16_t)read_number(value, 2);
    row->state.health = (int)read_number(value, 1);
    row->state.home = block_of_key((int64_t)read_at_most(value, 8, INT64_MAX));
    value->failed |= !row->state.health || !block_in_world(row->state.home);
}

bool creature_decode(Bytes bytes, CreatureRow *row) {
    Reader record = {bytes};
    CreatureState *state = &row->state;
    *row = (CreatureRow){0};
    for (Extra extra = {0}; record_next_extra(&record, &extra);) {
        Reader *value = &extra.value;
        if (extra.tag == EXTRA_DEATH) {
            row->died_tick = read_tick(value);
        } else if (extra.tag == EXTRA_BODY) {
            read_body(value, row);
        } else if (extra.tag == EXTRA_NAME) {
            read_into(value, state->name, sizeof state->name);
        } else if (extra.tag == EXTRA_FARMING) {
            state->grown_tick = read_tick(value);
            state->fertile_tick = read_tick(value);
            state->is_shorn = read_at_most(value, 1, 1);
            state->leader = (uint32_t)read_number(value, 4);
        } else if (extra.tag == EXTRA_KEEPER) {
            state->keeper = (uint32_t)read_number(value, 4);
        } else if (extra.tag == EXTRA_SERIAL) {
            state->serial = read_number(value, 8);
        } else if (extra.tag == EXTRA_TRADES) {
            state->trade_tick = read_tick(value);
            for (int i = 0; i < TRADES_MAX; i++) {
                state->traded[i] = (uint8_t)read_number(value, 1);
            }
        }
    }
    return !record.failed && (row->died_tick || row->kind[0]);
}

void creature_row_put(RowChanges *changes, const CreatureRow *row) {
    Buffer record = {0};
    creature_encode(row, &record);
    if (row->data.size) {
        record_begin_extra(&record, EXTRA_DATA, row->data.size);
        buffer_append(&record, row->data.data, row->data.size);
    }
    seal_blob(&record, seal_key(row->key));
    row_changes_add(
        changes,
        "INSERT INTO creatures VALUES (?, ?) ON CONFLICT DO UPDATE SET record = excluded.record",
        "ib", row->key, buffer_bytes(&record));
    buffer_free(&record);
}

void creature_row_remove(RowChanges *changes, int64_t key) {
    row_changes_add(changes, "DELETE FROM creatures WHERE key = ?", "i", key);
}

static bool decode_row(int64_t key, Bytes blob, CreatureRow *row) {
    Reader record = unseal_blob(blob, seal_key(key));
    bool is_sound = creature_decode(record.rest, row) && !record.failed && key >= CREATURE_IDS_FROM;
    for (Extra extra = {0}; is_sound && record_next_extra(&record, &extra);) {
        row->data = extra.tag == EXTRA_DATA ? extra.value.rest : row->data;
    }
    row->key = key;
    row->state.seed = key >= CREATURE_IDS_END ? key : 0;
    return is_sound;
}

void creature_rows_read(Database *database,
                        void (*take)(void *context, const CreatureRow *row, bool is_sound),
                        void *context) {
    for (Query query = query_table(database, &creatures_table); query_next(&query);) {
        int64_t key = row_integer(&query, INT64_MIN, INT64_MAX);
        CreatureRow row;
        bool is_sound = decode_row(key, row_blob(&query), &row);
        if (!database->failed) {
            take(context, &row, is_sound);
        }
    }
}

static bool is_creature(int64_t key, Bytes blob) {
    return decode_row(key, blob, &(CreatureRow){0});
}

static void check_creature(Audit *audit, Query *row) {
    int64_t key = row_integer(row, INT64_MIN, INT64_MAX);
    Bytes blob = row_blob(row);
    if (!is_creature(key, blob)) {
        audit_refuse(audit, PROBLEM_ROW, audit_blob_damage(blob, seal_key(key)));
    }
}

const Table creatures_table = {
    "creatures",
    "key INTEGER PRIMARY KEY, record BLOB NOT NULL",
    "key, record",
    .witnesses = {{"creatures_witness", "key", "x''"}},
    .check = check_creature,
    .owns = is_creature,
    .loss = "that creature is gone, or as the seed made it",
};
