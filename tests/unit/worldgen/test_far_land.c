/* Far tiles against the chunks that they stand for. */
#include "server/worldgen/far_land.h"
#include "server/worldgen/villages.h"
#include "tests/unit/worldgen/country.h"

static FarDraft draft;

static void make(Country *country, int level, Column column) {
    draft = (FarDraft){far_key_at(level, column.x, column.z)};
    generate_far_tile(country->generator, &draft);
    uint8_t bytes[FAR_TILE_BYTES];
    static FarTile again;
    far_samples_encode(draft.tile.samples, FAR_SAMPLES, bytes);
    assert_true(far_samples_decode(bytes, FAR_SAMPLES, country->blocks->count, again.samples));
}

static Column middle_of(int at) {
    Column corner = area_of_far_tile(draft.key).min;
    int edge = 1 << draft.key.level;
    return (Column){corner.x + at % FAR_EDGE * edge + edge / 2,
                    corner.z + at / FAR_EDGE * edge + edge / 2};
}

static int top_at(Country *country, Column column) {
    int y = CHUNK_HEIGHT - 1;
    while (y >= 0 && !kind_at(country, column, y)->collides &&
           kind_at(country, column, y)->shape != SHAPE_LIQUID) {
        y--;
    }
    return y;
}

static bool is_of_tree(const Block *block) {
    return block_has_tag(block, "leaves") || block_has_tag(block, "logs");
}

static const Column places[] = {
    {0, 0}, {-70001, 12345}, {WORLD_EDGE - 1, -WORLD_EDGE}, {-WORLD_EDGE, WORLD_EDGE - 1}};

TEST(heights_and_blocks_are_those_of_real_chunks_at_every_level) {
    int bare = 0, close = 0, same = 0, samples = 0, far_trees = 0, real_trees = 0, worst = 0;
    uint64_t random = 1;
    for (int seed = 1; seed <= 4; seed++) {
        Country country = country_of(seed, TERRAIN_NORMAL);
        for (size_t i = 0; i < (FAR_LEVEL_MAX + 1) * COUNT_OF(places); i++) {
            make(&country, (int)(i / COUNT_OF(places)), places[i % COUNT_OF(places)]);
            for (int tries = 0; tries < 8; tries++) {
                int at = random_below(&random, FAR_SAMPLES);
                FarSample sample = draft.tile.samples[at];
                Column column = middle_of(at);
                if (!area_holds(area_of_world(), column)) {
                    assert_int_equal(far_top_y(sample), -1);
                    continue;
                }
                int y = top_at(&country, column), off = abs(far_top_y(sample) - y);
                const Block *real = kind_at(&country, column, y),
                            *shown = &country.blocks->items[far_top_block(sample)];
                samples++;
                far_trees += is_of_tree(shown);
                real_trees += is_of_tree(real);
                if (!is_of_tree(shown) && !is_of_tree(real)) {
                    bare++;
                    close += off <= 1;
                    same += shown == real;
                    /* But for a cave's mouth, which far land does not have. */
                    worst = y >= ground_at(&country, column) ? MAX_OF(worst, off) : worst;
                }
            }
            country_forget(&country);
        }
        country_close(&country);
    }
    assert_between("within a block", (double)close / bare, 0.97, 1);
    assert_between("the same block", (double)same / bare, 0.93, 1);
    assert_between("the worst height", worst, 0, 8);
    assert_between("trees, far to real", (double)far_trees / real_trees, 0.6, 1.4);
    assert_true(samples > 800 && real_trees > 30);
}

TEST(the_finest_level_has_each_house_and_tree_in_its_place) {
    int same = 0;
    for (int seed = 1; seed <= 4; seed++) {
        Country country = country_of(seed, TERRAIN_NORMAL);
        make(&country, 0, seed % 2 ? generator_spawn(country.generator) : places[1]);
        for (int at = 0; at < FAR_SAMPLES; at++) {
            int y = top_at(&country, middle_of(at));
            same += far_top_y(draft.tile.samples[at]) == y &&
                    far_top_block(draft.tile.samples[at]) == block_at(&country, middle_of(at), y);
        }
        country_close(&country);
    }
    assert_between("the same", same / 4.0 / FAR_SAMPLES, 0.97, 1);
}

TEST(houses_show_from_afar_and_ore_never_does) {
    Country country = country_of(6, TERRAIN_NORMAL);
    Column well = generator_spawn(country.generator);
    for (int level = 0; level <= FAR_LEVEL_MAX; level++) {
        make(&country, level, well);
        int built = 0;
        for (int at = 0; at < FAR_SAMPLES; at++) {
            const Block *top = &country.blocks->items[far_top_block(draft.tile.samples[at])];
            assert_false(block_has_tag(top, "ore"));
            built += top->shape == SHAPE_BOXES && !block_is_named(top, "cactus");
        }
        assert_int_equal(built > 0, level <= FAR_VILLAGE_LEVEL_MAX);
    }
    country_close(&country);
}

TEST(a_void_has_only_its_platform) {
    Country country = country_of(1, TERRAIN_VOID);
    for (int level = 0; level <= 1; level++) {
        make(&country, level, (Column){0, 0});
        assert_int_equal(far_top_y(draft.tile.samples[0]), 63);
        assert_int_equal(far_top_y(draft.tile.samples[9]), -1);
    }
    country_close(&country);
}

static void fill(Chunk *chunk, BlockPos low, BlockPos high, const char *block) {
    for (int y = low.y; y <= high.y; y++) {
        EACH_BETWEEN (Column, at, ((Column){low.x, low.z}), ((Column){high.x, high.z})) {
            chunk_set(chunk, cell_index(at.x, y, at.z), block_id(block));
        }
    }
}

static FarSample shown_at(Country *country, const Overview *overview, int level, Column column) {
    make(country, level, column);
    far_draft_add(&draft, chunk_of_column(column), overview);
    return draft.tile.samples[far_index(draft.key, column)];
}

TEST(builds_show_by_their_width_and_cellars_do_not) {
    Country country = country_of(1, TERRAIN_FLAT);
    const Chunk *natural = country_chunk(&country, (ChunkPos){100, 100});
    Chunk *chunk = chunk_copy_blocks(natural);
    Overview overview;
    fill(chunk, (BlockPos){0, 1, 0}, (BlockPos){15, 2, 15}, "air");
    fill(chunk, (BlockPos){3, 4, 3}, (BlockPos){3, 4, 3}, "torch");
    assert_false(overview_of_chunk(country.blocks, chunk, natural, &overview));

    fill(chunk, (BlockPos){0, 4, 0}, (BlockPos){0, 90, 0}, "glass");
    fill(chunk, (BlockPos){4, 4, 4}, (BlockPos){6, 40, 6}, "bricks");
    fill(chunk, (BlockPos){14, 60, 14}, (BlockPos){15, 62, 15}, "planks");
    assert_true(overview_of_chunk(country.blocks, chunk, natural, &overview));
    const int heights[] = {90, 90, 3, 40, 40, 3};
    for (int level = 0; level < (int)COUNT_OF(heights); level++) {
        assert_int_equal(far_top_y(shown_at(&country, &overview, level, (Column){1600, 1600})),
                         heights[level]);
    }
    FarSample raft = shown_at(&country, &overview, 1, (Column){1614, 1614});
    assert_true(raft.cover == block_id("planks") && raft.cover_bottom == 60 && raft.cover_y == 62 &&
                raft.ground == block_id("grass") && raft.ground_y == 3);
    chunk_release(chunk);
    country_close(&country);
}

TEST(a_hall_is_closed_and_what_floats_hides_no_tall_thing) {
    Country country = country_of(1, TERRAIN_FLAT);
    const Chunk *natural = country_chunk(&country, (ChunkPos){0, 0});
    Chunk *chunk = chunk_copy_blocks(natural);
    Overview overview;
    const FarSample *middle = &overview.columns[5 * CHUNK_EDGE + 5];
    fill(chunk, (BlockPos){5, 15, 5}, (BlockPos){5, 15, 5}, "planks");
    fill(chunk, (BlockPos){5, 4, 5}, (BlockPos){5, 4, 5}, "chest");
    assert_true(overview_of_chunk(country.blocks, chunk, natural, &overview));
    assert_true(middle->cover_bottom == 15 && middle->ground == block_id("grass"));

    fill(chunk, (BlockPos){1, 4, 1}, (BlockPos){15, 40, 15}, "bricks");
    fill(chunk, (BlockPos){2, 4, 2}, (BlockPos){15, 39, 15}, "air");
    assert_true(overview_of_chunk(country.blocks, chunk, natural, &overview));
    assert_true(!middle->cover && middle->ground_y == 40);

    fill(chunk, (BlockPos){0, 60, 0}, (BlockPos){15, 60, 15}, "glass");
    assert_true(overview_of_chunk(country.blocks, chunk, natural, &overview));
    assert_true(middle->cover_bottom == 60 && middle->ground == block_id("bricks") &&
                middle->ground_y == 40);
    chunk_release(chunk);
    country_close(&country);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_and_blocks_are_those_of_real_chunks_at_every_level),
        cmocka_unit_test(the_finest_level_has_each_house_and_tree_in_its_place),
        cmocka_unit_test(houses_show_from_afar_and_ore_never_does),
        cmocka_unit_test(a_void_has_only_its_platform),
        cmocka_unit_test(builds_show_by_their_width_and_cellars_do_not),
        cmocka_unit_test(a_hall_is_closed_and_what_floats_hides_no_tall_thing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
