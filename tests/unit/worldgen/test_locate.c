#include "server/worldgen/deposits.h"
#include "server/worldgen/locate.h"
#include "server/worldgen/villages.h"
#include "tests/unit/worldgen/country.h"

static const Column starts[] = {{0, 0}, {-7777, 123456}, {WORLD_EDGE - 1, -WORLD_EDGE}};

static Column column_of(BlockPos block) {
    return (Column){block.x, block.z};
}

static bool is_in_world(Column column) {
    return chunk_in_world(chunk_of_column(column));
}

/* The open air over firm ground, which a new player needs. Returns the y of the ground. */
static int assert_open(Country *country, Column column) {
    int y = CHUNK_HEIGHT - 1;
    while (!kind_at(country, column, y)->collides &&
           kind_at(country, column, y)->shape != SHAPE_LIQUID) {
        y--;
    }
    ASSERT_AT(kind_at(country, column, y)->hides &&
                  !block_has_tag(kind_at(country, column, y), "leaves"),
              column, y);
    return y;
}

TEST(the_nearest_village_is_found_and_players_start_by_its_well) {
    Country country = country_of(6, TERRAIN_NORMAL);
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        BlockPos found;
        assert_true(locate_village(country.generator, starts[i], &found) && block_in_world(found));
        assert_int_equal(assert_open(&country, column_of(found)), found.y - 1);
        assert_string_equal(kind_at(&country, column_of(found), found.y - 1)->text, "gravel");
        Villages villages = villages_in(country.generator, area_around(starts[i], 3000));
        int64_t nearest = INT64_MAX;
        ARRAY_EACH (at, &villages) {
            Area well = villages.items[at].pieces.items[0].box;
            Column ring = {well.min.x + 2, well.max.z};
            nearest =
                is_in_world(ring) ? MIN_OF(nearest, distance_squared(starts[i], ring)) : nearest;
        }
        assert_int_equal(distance_squared(starts[i], column_of(found)), nearest);
        assert_true(i > 0 ||
                    distance_squared(generator_spawn(country.generator), column_of(found)) == 0);
        villages_free(&villages);
    }
    country_close(&country);
}

TEST(without_villages_players_start_on_open_dry_land) {
    for (int seed = 1; seed <= 30; seed++) {
        Profile profile = profile_of(seed, TERRAIN_NORMAL);
        profile.villages = false;
        Country country = country_from(profile, &default_content()->blocks, SIMD_BEST);
        Column spawn = generator_spawn(country.generator);
        assert_int_equal(assert_open(&country, spawn), ground_at(&country, spawn));
        assert_true(generator_is_dry(country.generator, spawn));
        BlockPos found;
        assert_false(locate_village(country.generator, spawn, &found));
        country_close(&country);
    }
}

TEST(each_biome_is_found_and_none_of_it_is_much_nearer) {
    Country country = country_of(6, TERRAIN_NORMAL);
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        int64_t distances[BIOME_COUNT];
        for (Biome biome = 0; biome < BIOME_COUNT; biome++) {
            BlockPos found;
            assert_true(locate_biome(country.generator, starts[i], biome, &found) &&
                        block_in_world(found));
            Column column = column_of(found);
            assert_int_equal(surface_under(&country, column)->biome[column_index(column)], biome);
            assert_int_equal(found.y, MAX_OF(ground_at(&country, column), 63) + 1);
            distances[biome] = distance_squared(starts[i], column);
        }
        Grid chunks = grid_over(area_around(starts[i], 800), CHUNK_EDGE);
        EACH_BETWEEN (GridPos, square, chunks.first, chunks.last) {
            uint8_t biomes[CHUNK_BIOME_CELLS];
            generator_biomes(country.generator, (ChunkPos){square.x, square.z}, biomes);
            Column corner = area_of_square(square, CHUNK_EDGE).min;
            assert_true(!is_in_world(corner) ||
                        distance_squared(starts[i], corner) >= distances[biomes[0]]);
        }
    }
    country_close(&country);
}

TEST(the_nearest_deposit_of_each_kind_is_found) {
    Country country = country_of(6, TERRAIN_NORMAL);
    BlockId kinds[PICKS_MAX + 2] = {BLOCK_AIR};
    assert_int_equal(deposit_kinds(country.generator, &kinds[1]), 4);
    Deposits deposits = deposits_in(country.generator, area_around(starts[1], 1000));
    for (int kind = 0; kind <= 4; kind++) {
        BlockPos found;
        BlockId block;
        assert_true(locate_deposit(country.generator, starts[1], kinds[kind], &found, &block));
        assert_true(kind == 0 || block == kinds[kind]);
        assert_int_equal(block_at(&country, column_of(found), found.y - 1), block);
        ARRAY_EACH (i, &deposits) {
            assert_true((kind && deposits.items[i].block != block) ||
                        distance_squared(starts[1], deposit_column(&deposits.items[i], 0)) >=
                            distance_squared(starts[1], column_of(found)));
        }
    }
    ARRAY_FREE(&deposits);
    country_close(&country);
}

TEST(a_search_for_what_a_world_lacks_ends) {
    Country country = country_of(6, TERRAIN_FLAT);
    BlockPos found;
    BlockId block;
    assert_false(locate_biome(country.generator, starts[0], BIOME_DESERT, &found));
    assert_false(locate_deposit(country.generator, starts[0], BLOCK_AIR, &found, &block));
    country_close(&country);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_village_is_found_and_players_start_by_its_well),
        cmocka_unit_test(without_villages_players_start_on_open_dry_land),
        cmocka_unit_test(each_biome_is_found_and_none_of_it_is_much_nearer),
        cmocka_unit_test(the_nearest_deposit_of_each_kind_is_found),
        cmocka_unit_test(a_search_for_what_a_world_lacks_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
