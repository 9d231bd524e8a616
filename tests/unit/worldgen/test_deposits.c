#include <math.h>

#include "server/worldgen/deposits.h"
#include "server/worldgen/villages.h"
#include "tests/unit/worldgen/country.h"

enum { CELL = 64, CELLS_A_SIDE = 32, SEEDS = 4, MINERALS = 3 };

static const struct {
    const char *name;
    double chance;
} minerals[MINERALS] = {
    {"hematite", 51 / 255.0}, {"titanomagnetite", 25 / 255.0}, {"gibbsite", 13 / 255.0}};

static bool is_mountain_edge(Country *country, Column column) {
    bool beside_other_land = false;
    for (Face side = 0; side < FACE_UP; side++) {
        beside_other_land |= !is_mountain(country, column_moved(column, side, 1));
    }
    return is_mountain(country, column) && beside_other_land;
}

static bool has_mountain_edge(Country *country, Area cell) {
    ChunkPos first = chunk_of_column(cell.min), last = chunk_of_column(cell.max);
    EACH_BETWEEN (ChunkPos, position, first, last) {
        const Surface *surface = country_surface(country, position);
        for (int at = 0; at < CHUNK_COLUMNS; at++) {
            if (surface->flags[at] & COLUMN_MOUNTAIN_EDGE) {
                return true;
            }
        }
    }
    return false;
}

static void check_columns(Country *country, const Deposit *deposit) {
    assert_in_range(deposit->count, deposit->is_oil ? 1 : 2, deposit->is_oil ? 7 : 5);
    for (int i = 0; i < deposit->count; i++) {
        Column column = deposit_column(deposit, i);
        int y = deposit->tops[i].y;
        bool joined = i == 0;
        for (int earlier = 0; earlier < i; earlier++) {
            ASSERT_AT(distance_squared(column, deposit_column(deposit, earlier)) > 0, column, y);
            joined |= distance_squared(column, deposit_column(deposit, earlier)) == 1;
        }
        ASSERT_AT(joined && y == ground_at(country, column), column, y);
        ASSERT_AT(!village_covers(country->generator, area_around(column, 0)), column, y);
        if (deposit->is_oil) {
            ASSERT_AT(y >= 63 && !is_mountain(country, column), column, y);
            ASSERT_AT(!biome_is_ocean(surface_under(country, column)->biome[column_index(column)]),
                      column, y);
        } else {
            ASSERT_AT(is_mountain_edge(country, column), column, y);
        }
        ASSERT_AT(block_at(country, column, y + 1) == BLOCK_AIR, column, y);
        for (int depth = 0; depth < 3; depth++) {
            ASSERT_AT(block_at(country, column, y - depth) == deposit->block, column, y - depth);
        }
    }
}

static void check_spacing(const Deposits *deposits) {
    ARRAY_EACH (i, deposits) {
        const Deposit *one = &deposits->items[i];
        for (const Deposit *other = deposits->items; other < one; other++) {
            int64_t spacing = one->is_oil && other->is_oil ? 63 : 8;
            Column centre = deposit_column(one, 0);
            ASSERT_AT(distance_squared(centre, deposit_column(other, 0)) >= spacing * spacing,
                      centre, 0);
        }
    }
}

typedef struct {
    double cells_with_edge, minerals[MINERALS];
    double cells[BIOME_COUNT], oil[BIOME_COUNT];
    int mineral_sizes[DEPOSIT_COLUMNS_MAX + 1], oil_sizes[DEPOSIT_COLUMNS_MAX + 1];
} Tally;

static void count_cell(Country *country, Area cell, Tally *tally) {
    Column middle = {cell.min.x + CELL / 2, cell.min.z + CELL / 2};
    Biome biome = surface_under(country, middle)->biome[column_index(middle)];
    tally->cells[biome]++;
    tally->cells_with_edge += has_mountain_edge(country, cell);
    Deposits deposits = deposits_in(country->generator, cell);
    ARRAY_EACH (i, &deposits) {
        const Deposit *deposit = &deposits.items[i];
        if (area_holds(cell, deposit_column(deposit, 0))) {
            check_columns(country, deposit);
            (deposit->is_oil ? tally->oil_sizes : tally->mineral_sizes)[deposit->count]++;
            tally->oil[biome] += deposit->block == block_id("oil");
            for (int kind = 0; kind < MINERALS; kind++) {
                tally->minerals[kind] += deposit->block == block_id(minerals[kind].name);
            }
        }
    }
    ARRAY_FREE(&deposits);
    country_forget(country);
}

TEST(over_four_thousand_cells_deposits_keep_their_chances_sizes_and_spacing) {
    Tally tally = {0};
    for (int seed = 1; seed <= SEEDS; seed++) {
        Country country = country_of(seed, TERRAIN_NORMAL);
        GridPos first = {(seed - 2) * 200000 - CELLS_A_SIDE / 2, -CELLS_A_SIDE / 2};
        GridPos last = {first.x + CELLS_A_SIDE - 1, first.z + CELLS_A_SIDE - 1};
        EACH_BETWEEN (GridPos, cell, first, last) {
            count_cell(&country, area_of_square(cell, CELL), &tally);
        }
        Deposits all = deposits_in(country.generator, (Area){area_of_square(first, CELL).min,
                                                             area_of_square(last, CELL).max});
        check_spacing(&all);
        ARRAY_FREE(&all);
        country_close(&country);
    }
    assert_between("cells with mountain edge", tally.cells_with_edge, 700, 2000);
    for (int kind = 0; kind < MINERALS; kind++) {
        double chance = minerals[kind].chance,
               error = sqrt(chance * (1 - chance) / tally.cells_with_edge);
        assert_between(minerals[kind].name, tally.minerals[kind] / tally.cells_with_edge,
                       chance - 3 * error, chance + 3 * error);
    }
    for (int size = 1; size <= 7; size++) {
        assert_true(tally.oil_sizes[size] > 0 &&
                    (size < 2 || size > 5 || tally.mineral_sizes[size] > 0));
    }
    double likeliest = MIN_OF(tally.oil[BIOME_PLAINS] / tally.cells[BIOME_PLAINS],
                              tally.oil[BIOME_DESERT] / tally.cells[BIOME_DESERT]);
    for (Biome biome = 0; biome < BIOME_COUNT; biome++) {
        assert_true(biome == BIOME_PLAINS || biome == BIOME_DESERT ||
                    tally.oil[biome] / tally.cells[biome] < likeliest);
    }
}

TEST(crowded_deposits_still_keep_their_spacing_and_yield_to_villages) {
    Profile profile = profile_of(2, TERRAIN_NORMAL);
    profile_edit(&profile, "worldgen.yaml", "hematite: 51/255, titanomagnetite: 25/255",
                 "hematite: 1, titanomagnetite: 1");
    profile_edit(&profile, "worldgen.yaml", "plains: 0.14, desert: 0.2, savanna: 0.06",
                 "plains: 1, desert: 1, savanna: 1");
    Country country = country_from(profile, &default_content()->blocks, SIMD_BEST);
    Deposits deposits = deposits_in(country.generator, area_around((Column){0, 0}, 1200));
    assert_true(deposits.count > 600);
    check_spacing(&deposits);
    ARRAY_EACH (i, &deposits) {
        check_columns(&country, &deposits.items[i]);
        country_forget(&country);
    }
    ARRAY_FREE(&deposits);
    country_close(&country);
}

TEST(the_edge_flag_marks_exactly_the_mountain_edge) {
    Country country = country_of(1, TERRAIN_NORMAL);
    uint64_t random = 1;
    for (int edges = 0; edges < 1000; country_forget(&country)) {
        ChunkPos position = random_chunk(&random);
        for (int at = 0; at < CHUNK_COLUMNS; at++) {
            bool flagged = country_surface(&country, position)->flags[at] & COLUMN_MOUNTAIN_EDGE;
            assert_int_equal(flagged, is_mountain_edge(&country, column_at(position, at)));
            edges += flagged;
        }
    }
    country_close(&country);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(over_four_thousand_cells_deposits_keep_their_chances_sizes_and_spacing),
        cmocka_unit_test(crowded_deposits_still_keep_their_spacing_and_yield_to_villages),
        cmocka_unit_test(the_edge_flag_marks_exactly_the_mountain_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
