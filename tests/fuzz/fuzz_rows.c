/* Stored rows. The input is sealed, and a chunk's is compressed, so that it reaches the parsers. */
#include "server/access/history.h"
#include "server/game/creatures/creatures.h"
#include "server/game/creatures/wounds.h"
#include "storage/db/seal.h"
#include "storage/db/writer.h"
#include "storage/tables/save_batch.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/yard.h"

enum {
    KIND_CHUNK,
    KIND_FRAME,
    KIND_MACHINE,
    KIND_STATION,
    KIND_PLAYER,
    KIND_CREATURE,
    KIND_HISTORY,
    KIND_COUNT
};

static Compressor compressor;

static void check_stacks(const Stack *stacks, int count) {
    for (const Stack *stack = stacks; stack < stacks + count; stack++) {
        assert_true(stack->item < default_content()->items.count && stack->count <= STACK_MAX);
    }
}

static bool read_chunk(int64_t key, Bytes blob) {
    IdCounts ids = {default_content()->blocks.count, default_content()->items.count};
    Chunk *chunk = chunk_row_decode(&compressor, key, blob, ids);
    if (!chunk) {
        return false;
    }
    for (int cell = 0; cell < CHUNK_CELLS; cell += 61) {
        assert_true(chunk_get(chunk, cell) < ids.blocks);
    }
    ARRAY_EACH (i, &chunk->drops) {
        assert_in_range(chunk->drops.items[i].item, 1, ids.items - 1);
    }
    chunk_release(chunk);
    return true;
}

static bool read_machine(int64_t key, Bytes blob) {
    Machine *machine = machine_row_decode(key, blob);
    if (!machine) {
        return false;
    }
    assert_true(block_in_world(machine_box_cell(machine, machine_box_cells(machine) - 1)));
    assert_true(machine_touches(machine, chunk_containing(machine->master)));
    machine_release(machine);
    return true;
}

static bool read_station(int64_t key, Bytes blob) {
    StationRow row;
    bool sound = station_row_decode(key, blob, default_content()->items.count, &row);
    check_stacks(row.slots, sound ? row.slot_count : 0);
    return sound;
}

static bool read_player(int64_t key, Bytes blob) {
    (void)key;
    PlayerRow row = {0};
    bool sound = player_row_decode(blob, default_content()->items.count, &row);
    check_stacks(row.slots, INVENTORY_SLOTS);
    assert_true(row.selected < HOTBAR_SLOTS && row.mode < MODE_COUNT);
    return sound;
}

/* What was read is written and read again the same. */
static void check_creature(const CreatureRow *row) {
    Buffer first = {0}, second = {0};
    CreatureRow again;
    BlockPos cell = cell_containing(row->feet);
    assert_true(row->died_tick || (row->state.health > 0 && block_in_world(row->state.home) &&
                                   cell.y >= 0 && chunk_in_world(chunk_containing(cell))));
    assert_true(text_is_printable(row->state.name, strlen(row->state.name)));
    creature_encode(row, &first);
    assert_true(creature_decode(buffer_bytes(&first), &again));
    creature_encode(&again, &second);
    assert_true(bytes_same(buffer_bytes(&first), buffer_bytes(&second)));
    buffer_free(&first);
    buffer_free(&second);
}

static bool read_creature(int64_t key, Bytes blob) {
    Reader record = unseal_blob(blob, key);
    CreatureRow row;
    bool sound = creature_decode(record.rest, &row) && !record.failed;
    if (sound) {
        check_creature(&row);
    }
    return sound;
}

static bool read_history(int64_t key, Bytes blob) {
    HistoryEntry entry = {.block = block_of_key(key), .deed = {0}};
    history_record_decode(blob, &entry);
    if (history_entry_is_known(default_content(), &entry) && entry.kind == HISTORY_CREATURE) {
        assert_true(entry.deed.kind < DEED_KIND_COUNT && !entry.deed.creature.died_tick);
        check_creature(&entry.deed.creature);
    }
    return !entry.is_damaged;
}

/* A machine's key follows from its record, and a player's from the id, name and key. */
static int64_t key_for(uint64_t kind, Bytes record) {
    if (kind == KIND_PLAYER) {
        return player_row_seal_key(&(PlayerRow){0});
    }
    Machine *machine = kind == KIND_MACHINE ? machine_decode(&(Reader){record}) : NULL;
    int64_t key = block_key(machine ? machine->master : YARD_CHEST);
    if (machine) {
        machine_release(machine);
    }
    return key;
}

bool fuzz_one(Bytes input) {
    static bool (*const readers[KIND_COUNT])(int64_t, Bytes) = {
        read_chunk,  read_chunk,    read_machine, read_station,
        read_player, read_creature, read_history};
    Reader reader = {input};
    uint64_t kind = read_number(&reader, 1) % KIND_COUNT;
    int64_t key = key_for(kind, reader.rest);
    Bytes record = kind == KIND_CHUNK ? compress_bytes(&compressor, reader.rest) : reader.rest;
    Buffer blob = {0};
    buffer_append(&blob, record.data, record.size);
    seal_blob(&blob, key);
    bool accepted = readers[kind](key, buffer_bytes(&blob));
    blob.data[blob.size / 2] ^= 1;
    assert_false(readers[kind](key, buffer_bytes(&blob)));
    buffer_free(&blob);
    return accepted;
}

/* Two with all that a row can hold, of which one is killed. */
static void add_creatures(Rig *rig) {
    Sim *sim = rig->sim;
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "mode ada survival");
    CreatureRow row = {.kind = "sheep",
                       .variant = "black",
                       .feet = ada->session->player->entity.motion.feet,
                       .state = {.health = 5,
                                 .name = "Dolly",
                                 .fertile_tick = 9,
                                 .leader = 1,
                                 .trade_tick = 7,
                                 .traded = {1, 2},
                                 .serial = 3}};
    assert_non_null(creature_restore(sim, &row));
    row.state.seed = seed_key((ChunkPos){0}, 1);
    Harm harm = {HARM_BLOW, 5, by_hand_of(ada->session->player)};
    assert_true(creature_hurt(sim, creature_restore(sim, &row), harm, &(Verdict){0}));
    rig_settle(rig);
}

void fuzz_seeds(Seeds *seeds) {
    static const char *const queries[KIND_COUNT] = {
        "SELECT blocks FROM chunks",   "SELECT blocks FROM chunks",  "SELECT record FROM machines",
        "SELECT record FROM stations", "SELECT record FROM players", "SELECT record FROM creatures",
        "SELECT record FROM history"};
    Rig *rig = yard_start();
    add_creatures(rig);
    Error error;
    Database *database = database_open(rig->setup.path, false, &error);
    ASSERT_OK(database, &error);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        size_t before = seeds->count;
        for (Query query = query_start(database, queries[kind]); query_next(&query);) {
            Bytes record = unseal_blob(row_blob(&query), 0).rest;
            assert_true(kind != KIND_CHUNK ||
                        expand_bytes(&compressor, record, CHUNK_ENCODED_MAX, &record));
            seeds_add(seeds, kind, record);
        }
        assert_true(seeds->count > before);
    }
    database_close(database);
    rig_finish(rig);
}
