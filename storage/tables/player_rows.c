#include "storage/tables/player_rows.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "base/text.h"
#include "storage/db/audit.h"
#include "storage/db/record.h"
#include "storage/db/seal.h"
#include "storage/tables/successors.h"

/* More ids than the rows on lost pages can have had. */
enum { IDS_SKIPPED = 1000000 };

enum { EXTRA_VITALS = 1, EXTRA_WORN, EXTRA_GRAVE };

extern const Table players_table, advancements_table;

int64_t player_row_seal_key(const PlayerRow *row) {
    uint64_t of_name = checksum_of(bytes_of_text(row->name), row->id);
    return (int64_t)checksum_of((Bytes){row->key, sizeof row->key}, of_name);
}

static BlockPos read_cell(Reader *reader) {
    BlockPos cell;
    cell.x = (int32_t)read_number(reader, 4);
    cell.y = (int32_t)read_number(reader, 1);
    cell.z = (int32_t)read_number(reader, 4);
    reader->failed |= !block_in_world(cell);
    return cell;
}

static void write_cell(Buffer *out, BlockPos cell) {
    buffer_number(out, (uint32_t)cell.x, 4);
    buffer_number(out, (uint32_t)cell.y, 1);
    buffer_number(out, (uint32_t)cell.z, 4);
}

static void read_vitals(Reader *reader, PlayerVitals *vitals) {
    vitals->wounds = (int)read_at_most(reader, 1, HEALTH_MAX);
    vitals->hunger = (int)read_at_most(reader, 1, FOOD_MAX);
    vitals->exertion = (int)read_at_most(reader, 4, INT32_MAX / 2);
    vitals->breath_held = (int)read_number(reader, 1);
    vitals->fallen = (int32_t)read_at_most(reader, 4, INT32_MAX / 2);
    vitals->impact = (int32_t)read_at_most(reader, 4, INT32_MAX / 2);
    vitals->is_cushioned = read_at_most(reader, 1, 1);
    vitals->has_bed = read_at_most(reader, 1, 1);
    vitals->is_returning = read_at_most(reader, 1, 1);
    vitals->bed = read_cell(reader);
    vitals->has_place = reader->rest.size && read_at_most(reader, 1, 1);
}

static void write_vitals(Buffer *out, const PlayerVitals *vitals) {
    buffer_number(out, (uint64_t)vitals->wounds, 1);
    buffer_number(out, (uint64_t)vitals->hunger, 1);
    buffer_number(out, (uint64_t)vitals->exertion, 4);
    buffer_number(out, (uint64_t)vitals->breath_held, 1);
    buffer_number(out, (uint64_t)vitals->fallen, 4);
    buffer_number(out, (uint64_t)vitals->impact, 4);
    buffer_number(out, vitals->is_cushioned, 1);
    buffer_number(out, vitals->has_bed, 1);
    buffer_number(out, vitals->is_returning, 1);
    write_cell(out, vitals->bed);
    buffer_number(out, vitals->has_place, vitals->has_place);
}

static void read_grave(Reader *reader, size_t item_count, Grave *grave) {
    grave->cell = read_cell(reader);
    grave->replaced = (BlockId)read_number(reader, 2);
    grave->is_cleared = read_at_most(reader, 1, 1);
    grave->time = (int64_t)read_at_most(reader, 8, INT64_MAX / 2);
    stacks_decode(grave->slots, GRAVE_SLOTS, reader, item_count);
}

static void write_grave(Buffer *out, const Grave *grave) {
    write_cell(out, grave->cell);
    buffer_number(out, grave->replaced, 2);
    buffer_number(out, grave->is_cleared, 1);
    buffer_number(out, (uint64_t)grave->time, 8);
    stacks_encode(grave->slots, GRAVE_SLOTS, out);
}

static void read_extras(Reader *reader, size_t item_count, PlayerRow *row) {
    row->vitals = (PlayerVitals){0};
    memset(row->worn, 0, sizeof row->worn);
    row->grave_count = 0;
    for (Extra extra = {0}; record_next_extra(reader, &extra);) {
        if (extra.tag == EXTRA_VITALS) {
            read_vitals(&extra.value, &row->vitals);
        } else if (extra.tag == EXTRA_WORN) {
            stacks_decode(row->worn, ARMOUR_SLOTS, &extra.value, item_count);
        } else if (extra.tag == EXTRA_GRAVE && row->grave_count < GRAVES_MAX) {
            read_grave(&extra.value, item_count, &row->graves[row->grave_count++]);
        }
    }
}

/* Empties `value`. One that is all zero is the default, and is left out. */
static void write_extra(Buffer *record, uint8_t tag, Buffer *value) {
    if (!sodium_is_zero(value->data, value->size)) {
        record_begin_extra(record, tag, value->size);
        buffer_append(record, value->data, value->size);
    }
    value->size = 0;
}

static void write_extras(Buffer *record, const PlayerRow *row) {
    Buffer value = {0};
    write_vitals(&value, &row->vitals);
    write_extra(record, EXTRA_VITALS, &value);
    stacks_encode(row->worn, ARMOUR_SLOTS, &value);
    write_extra(record, EXTRA_WORN, &value);
    for (int i = 0; i < row->grave_count; i++) {
        write_grave(&value, &row->graves[i]);
        write_extra(record, EXTRA_GRAVE, &value);
    }
    buffer_free(&value);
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
    read_extras(&reader, item_count, &read);
    if (!reader.failed) {
        *row = read;
    }
    return !reader.failed;
}

/* From the next columns of a query: id, name, key and record. */
static PlayerRow player_row_take(Query *query, size_t item_count) {
    PlayerRow row = {.id = (uint32_t)row_integer(query, 1, INT32_MAX)};
    Bytes name = row_blob(query), key = row_blob(query);
    text_print(row.name, sizeof row.name, "%.*s", (int)name.size,
               name.size ? (const char *)name.data : "");
    text_make_printable(row.name);
    if (key.size) {
        memcpy(row.key, key.data, MIN_OF(key.size, sizeof row.key));
    }
    row.is_damaged = !player_row_decode(row_blob(query), item_count, &row);
    stacks_take_successors(query->database, row.slots, INVENTORY_SLOTS);
    stacks_take_successors(query->database, row.worn, ARMOUR_SLOTS);
    for (int i = 0; i < row.grave_count; i++) {
        stacks_take_successors(query->database, row.graves[i].slots, GRAVE_SLOTS);
    }
    return row;
}

void player_rows_read(Database *database, size_t item_count, PlayerRows *rows) {
    for (Query query = query_table(database, &players_table); query_next(&query);) {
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
    write_extras(record, row);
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
    for (Query query = query_table(database, &advancements_table); query_next(&query);) {
        uint32_t player = (uint32_t)row_integer(&query, 1, INT32_MAX);
        found(context, player, row_text(&query));
    }
}

void advancement_row_add(RowChanges *changes, uint32_t player, const char *machine) {
    row_changes_add(changes, "INSERT INTO advancements VALUES (?, ?)", "it", (int64_t)player,
                    machine);
}

static void check_player(Audit *audit, Query *query) {
    PlayerRow row = player_row_take(query, audit->ids.items);
    audit->counts->players = audit->rows + 1;
    if (database_take_failure(audit->database) || row.is_damaged) {
        problems_add(audit->problems, PROBLEM_ROW, audit->table, audit->key,
                     text_format("the player %s", row.name), "their row is damaged");
    }
}

/* They start again at the spawn, with nothing. */
static void write_new_player(Mending *mending, PlayerRow known) {
    PlayerRow row = {known.id, .feet = mending->spawn};
    memcpy(row.name, known.name, sizeof row.name);
    memcpy(row.key, known.key, sizeof row.key);
    player_row_write(mending->database, &row);
}

static void reset_player(Mending *mending, Problem *problem) {
    Query query =
        query_start(mending->database, "SELECT id, name, key, record FROM players WHERE id = ?");
    query_integer(&query, problem->key);
    PlayerRow row = {0};
    while (problem->key >= 1 && problem->key <= INT32_MAX && query_next(&query)) {
        row = player_row_take(&query, mending->ids.items);
    }
    mending_remove_row(mending, problem);
    bool keeps_name = player_name_is_valid(row.name);
    if (!keeps_name) {
        text_print(row.name, sizeof row.name, "lost-%" PRIu32, row.id);
    }
    if (row.id && sodium_is_zero(row.key, sizeof row.key)) {
        write_new_player(mending, row);
        problem_set_outcome(problem,
                            "only their name is left, and the command reset gives it back to them");
    } else if (row.id) {
        write_new_player(mending, row);
        problem_set_outcome(
            problem, "they keep their key and %s %s; their place, mode, role and items are lost",
            keeps_name ? "the name" : "are now called", row.name);
    }
}

/* Other tables may still name a lost player's id, and a newcomer must not inherit what they say.
 * Ids follow the highest, so a row far above them does it. No handshake can prove a key of 0. */
static void skip_player_ids(Mending *mending, Problem *problem) {
    if (problem->kind != PROBLEM_GAP || !problem->outcome || mending->has_skipped_ids) {
        return;
    }
    mending->has_skipped_ids = true;
    int64_t last = database_number(mending->database, "SELECT ifnull(max(id), 0) FROM players");
    PlayerRow row = {(uint32_t)MIN_OF(last + IDS_SKIPPED, INT32_MAX / 2)};
    text_print(row.name, sizeof row.name, "lost-%" PRIu32, row.id);
    if (row.id > last) {
        write_new_player(mending, row);
        problem_set_outcome(problem, "%s; a player called %s keeps lost ids from being used again",
                            problem->outcome, row.name);
    }
}

const Table players_table = {
    "players",
    "id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE,"
    "  key BLOB NOT NULL, record BLOB NOT NULL",
    "id, name, key, record",
    .witnesses = {{"sqlite_autoindex_players_1", "id, name", "zeroblob(32), x''"}},
    .since_format = 1,
    .check = check_player,
    .mend_row = reset_player,
    .mend_after = skip_player_ids,
};

static void check_advancement(Audit *audit, Query *query) {
    (void)audit;
    row_integer(query, 1, INT32_MAX);
    row_text(query);
}

const Table advancements_table = {
    "advancements",    "player INTEGER, machine TEXT, PRIMARY KEY (player, machine)",
    "player, machine", .witnesses = {{"sqlite_autoindex_advancements_1", "player, machine"}},
    .since_format = 1, .check = check_advancement,
};
