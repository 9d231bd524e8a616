/* Stored rows. The input is sealed, and a chunk's is compressed, so that it reaches the parsers. */
#include "storage/db/seal.h"
#include "storage/db/writer.h"
#include "storage/tables/save_batch.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/yard.h"

enum { KIND_CHUNK, KIND_FRAME, KIND_MACHINE, KIND_STATION, KIND_PLAYER, KIND_COUNT };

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
        read_chunk, read_chunk, read_machine, read_station, read_player};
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

void fuzz_seeds(Seeds *seeds) {
    static const char *const queries[KIND_COUNT] = {
        "SELECT blocks FROM chunks", "SELECT blocks FROM chunks", "SELECT record FROM machines",
        "SELECT record FROM stations", "SELECT record FROM players"};
    Rig *rig = yard_start();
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
