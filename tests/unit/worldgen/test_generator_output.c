/* The generator's output is part of the save format. */
#include <inttypes.h>
#include <pthread.h>
#include <xxhash.h>

#include "server/worldgen/locate.h"
#include "tests/unit/worldgen/country.h"

/* Of the names of the blocks, so that ids do not count. */
static uint64_t hash_of(Country *country, ChunkPos centre, int radius) {
    uint64_t *names = memory_zeroed(country->blocks->count, sizeof *names), hash = 0;
    ARRAY_EACH (id, country->blocks) {
        const char *text = country->blocks->items[id].text;
        names[id] = XXH64(text, strlen(text), 0);
    }
    BlockId *cells = memory_zeroed(CHUNK_CELLS, sizeof *cells);
    ChunkPos first = {centre.x - radius, centre.z - radius},
             last = {centre.x + radius, centre.z + radius};
    EACH_BETWEEN (ChunkPos, position, first, last) {
        chunk_unpack(country_chunk(country, position), cells);
        for (int cell = 0; cell < CHUNK_CELLS; cell++) {
            hash = cells[cell] ? mix_bits(hash + names[cells[cell]] + (uint64_t)cell) : hash;
        }
    }
    free(cells);
    free(names);
    country_forget(country);
    return hash;
}

static ChunkPos chunk_of_village(Country *country, Column near) {
    BlockPos well;
    assert_true(locate_village(country->generator, near, &well));
    return chunk_containing(well);
}

/* Villages, a deposit, every biome, scattered land, and the world's corners and past them. */
static uint64_t hash_of_a_tour(Country *country) {
    enum { PAST = WORLD_EDGE_CHUNKS + 2 };
    static const ChunkPos fixed[] = {
        {0, 0}, {-41, -23}, {PAST, PAST}, {-PAST, -PAST}, {PAST, -PAST}};
    uint64_t hash = 0, random = 1;
    for (size_t i = 0; i < COUNT_OF(fixed); i++) {
        hash = mix_bits(hash) ^ hash_of(country, fixed[i], 1);
    }
    for (int i = 0; i < 40; i++) {
        hash = mix_bits(hash) ^ hash_of(country, random_chunk(&random), 0);
    }
    BlockPos found;
    for (Biome biome = 0; biome < BIOME_COUNT; biome++) {
        if (locate_biome(country->generator, (Column){0, 0}, biome, &found)) {
            hash = mix_bits(hash) ^ hash_of(country, chunk_containing(found), 1);
        }
    }
    BlockId kind;
    if (locate_deposit(country->generator, (Column){0, 0}, BLOCK_AIR, &found, &kind)) {
        hash = mix_bits(hash) ^ hash_of(country, chunk_containing(found), 0);
    }
    hash = mix_bits(hash) ^ hash_of(country, chunk_of_village(country, (Column){0, 0}), 3);
    return mix_bits(hash) ^
           hash_of(country, chunk_of_village(country, (Column){-WORLD_EDGE, 0}), 2);
}

/* A change to one of these changes the untouched land of every saved world. */
static const struct {
    int64_t seed;
    Terrain terrain;
    uint64_t hash;
} golden[] = {
    {7, TERRAIN_NORMAL, 0x19EDBF228A8E071DU},
    {INT64_MIN + 12345, TERRAIN_NORMAL, 0x30C129FB29B37CE9U},
    {7, TERRAIN_FLAT, 0xC4D928F1F9AD4B2EU},
};

static void assert_golden(size_t row, const BlockTable *blocks, Simd simd) {
    Country country = country_from(profile_of(golden[row].seed, golden[row].terrain), blocks, simd);
    uint64_t hash = hash_of_a_tour(&country);
    country_close(&country);
    if (hash != golden[row].hash) {
        fail_msg("row %zu with %s gives 0x%016" PRIX64 "U", row, simd_names[simd], hash);
    }
}

TEST(every_instruction_set_gives_the_golden_blocks) {
    assert_true(simd_available(SIMD_PORTABLE));
    for (Simd simd = SIMD_PORTABLE; simd_names[simd]; simd++) {
        for (size_t row = 0; row < COUNT_OF(golden) && simd_available(simd); row++) {
            assert_golden(row, &default_content()->blocks, simd);
        }
    }
}

TEST(ids_and_definitions_of_blocks_change_nothing) {
    const BlockTable *usual = &default_content()->blocks;
    BlockTable changed = {0};
    ARRAY_EACH (id, usual) {
        const char *text = usual->items[id ? usual->count - id : 0].text;
        ARRAY_PUSH(&changed, (Block){text_copy(text), text_copy(""), .missing = true});
    }
    block_table_finish(&changed);
    assert_golden(0, &changed, SIMD_BEST);
    assert_golden(2, &changed, SIMD_BEST);
    block_table_free(&changed);
}

typedef struct {
    Country country;
    ChunkPos centre;
    uint64_t hash;
} Visit;

static void *visit(void *argument) {
    Visit *own = argument;
    own->hash = hash_of(&own->country, own->centre, 3);
    return NULL;
}

TEST(threads_that_share_a_generator_agree_with_one_alone) {
    Country alone = country_of(3, TERRAIN_NORMAL), shared = country_of(3, TERRAIN_NORMAL);
    ChunkPos centre = chunk_of_village(&alone, (Column){-5000, 5000});
    uint64_t wanted = hash_of(&alone, centre, 3);
    Visit visits[4];
    pthread_t threads[COUNT_OF(visits)];
    for (size_t i = 0; i < COUNT_OF(visits); i++) {
        visits[i] = (Visit){shared, centre};
        assert_int_equal(pthread_create(&threads[i], NULL, visit, &visits[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(visits); i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_int_equal(visits[i].hash, wanted);
    }
    country_close(&alone);
    country_close(&shared);
}

TEST(the_land_does_not_repeat_at_any_power_of_two) {
    Country country = country_of(5, TERRAIN_NORMAL);
    const Surface *home = country_surface(&country, (ChunkPos){0, 0});
    for (int32_t shift = 1; shift < WORLD_EDGE_CHUNKS; shift *= 2) {
        const ChunkPos others[] = {{shift, 0}, {0, -shift}, {shift, shift}};
        for (size_t i = 0; i < COUNT_OF(others); i++) {
            assert_memory_not_equal(country_surface(&country, others[i])->lushness, home->lushness,
                                    sizeof home->lushness);
        }
    }
    country_close(&country);
}

TEST(the_ore_key_moves_the_ores_and_nothing_else) {
    Profile rekeyed = profile_of(7, TERRAIN_NORMAL);
    rekeyed.ore_key[ORE_KEY_SIZE - 1] ^= 1;
    Country one = country_of(7, TERRAIN_NORMAL),
            other = country_from(rekeyed, one.blocks, SIMD_BEST);
    BlockId stone = block_id("stone");
    int ores = 0, shared = 0;
    for (ChunkPos position = {0, 0}; position.x < 8; position.x++) {
        const Chunk *mine = country_chunk(&one, position),
                    *theirs = country_chunk(&other, position);
        for (int cell = 0; cell < CHUNK_CELLS; cell++) {
            BlockId a = chunk_get(mine, cell), b = chunk_get(theirs, cell);
            bool a_is_ore = block_has_tag(&one.blocks->items[a], "ore");
            bool b_is_ore = block_has_tag(&one.blocks->items[b], "ore");
            assert_true((a_is_ore ? stone : a) == (b_is_ore ? stone : b));
            ores += a_is_ore;
            shared += a_is_ore && b_is_ore;
        }
    }
    assert_between("share of ores that stay", (double)shared / ores, 0, 0.06);
    country_close(&one);
    country_close(&other);
}

TEST(a_flat_world_without_villages_is_four_layers_and_starts_at_the_origin) {
    Profile profile = profile_of(1, TERRAIN_FLAT);
    profile.villages = false;
    Country country = country_from(profile, &default_content()->blocks, SIMD_BEST);
    Country settled = country_of(1, TERRAIN_FLAT);
    const BlockId layers[] = {block_id("bedrock"), block_id("dirt"), block_id("dirt"),
                              block_id("grass")};
    const Chunk *chunk = country_chunk(&country, chunk_of_village(&settled, (Column){0, 0}));
    for (int cell = 0; cell < CHUNK_CELLS; cell++) {
        int y = cell / CHUNK_COLUMNS;
        assert_int_equal(chunk_get(chunk, cell), y < 4 ? layers[y] : BLOCK_AIR);
    }
    Column spawn = generator_spawn(country.generator);
    assert_true(spawn.x == 0 && spawn.z == 0 && generator_is_dry(country.generator, spawn));
    country_close(&country);
    country_close(&settled);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_gives_the_golden_blocks),
        cmocka_unit_test(ids_and_definitions_of_blocks_change_nothing),
        cmocka_unit_test(threads_that_share_a_generator_agree_with_one_alone),
        cmocka_unit_test(the_land_does_not_repeat_at_any_power_of_two),
        cmocka_unit_test(the_ore_key_moves_the_ores_and_nothing_else),
        cmocka_unit_test(a_flat_world_without_villages_is_four_layers_and_starts_at_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
