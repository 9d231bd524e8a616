/* The land of the mod in wilds/, which has one of everything. */
#include <inttypes.h>
#include <xxhash.h>

#include "server/content/generator_changes.h"
#include "server/content/generator_files.h"
#include "server/worldgen/locate.h"
#include "server/worldgen/scattered.h"
#include "server/worldgen/villages.h"
#include "tests/unit/worldgen/country.h"

static Content content;

/* With one more file, of a second mod. */
static Generator *try_wilds(const char *name, const char *text, Simd simd, Error *error) {
    Sources sources = sources_with(name, text), files = {0};
    ASSERT_OK(content_folder_read(TESTS_DIR "/unit/worldgen/wilds", 2, &sources, error), error);
    if (!content.blocks.count) {
        ASSERT_OK(content_load(&sources, &(KnownNames){0}, &content, error), error);
    }
    bool merged = generator_files_merge(&sources, &content, &files, error);
    Profile profile = profile_create("7", TERRAIN_NORMAL, true, &files);
    Generator *generator =
        merged && generator_changes_apply(&sources, &content.blocks, true, &profile, error)
            ? generator_create(&profile, &content.blocks, simd, error)
            : NULL;
    profile_free(&profile);
    sources_free(&files);
    sources_free(&sources);
    return generator;
}

static Country wilds(Simd simd) {
    Error error;
    Country country = {&content.blocks, try_wilds("worldgen/none.yaml", "", simd, &error)};
    ASSERT_OK(country.generator, &error);
    return country;
}

static uint64_t hash_of(Country *country, ChunkPos position) {
    Chunk *chunk = generate_chunk(country->generator, position);
    BlockId *cells = memory_zeroed(CHUNK_CELLS, sizeof *cells);
    chunk_unpack(chunk, cells);
    uint64_t hash = chunk_key(position), name = 0;
    for (int cell = 0; cell < CHUNK_CELLS; cell++) {
        if (cell == 0 || cells[cell] != cells[cell - 1]) {
            const char *text = country->blocks->items[cells[cell]].text;
            name = XXH64(text, strlen(text), 0);
            hash = mix_bits(hash + name + (uint64_t)cell);
        }
    }
    free(cells);
    chunk_release(chunk);
    return hash;
}

typedef ARRAY(ChunkPos) Tour;

static void add_stop(Tour *tour, BlockPos place) {
    for (int i = 0; i < 4; i++) {
        ARRAY_PUSH(tour, chunk_containing(
                             block_plus(place, (BlockPos){i % 2 * 16 - 8, 0, i / 2 * 16 - 8})));
    }
}

static Tour tour_of(const Country *country) {
    const WorldgenRules *rules = generator_rules(country->generator);
    Tour tour = {0};
    BlockPos found;
    for (int biome = BIOME_COUNT; biome < rules->biome_count; biome++) {
        assert_true(locate_biome(country->generator, (Column){0, 0}, (Biome)biome, &found));
        add_stop(&tour, found);
    }
    for (int kind = 0; kind < rules->scattered_count; kind++) {
        assert_true(locate_landmark(country->generator, (Column){0, 0}, kind, &found));
        add_stop(&tour, found);
    }
    assert_true(locate_village(country->generator, (Column){0, 0}, &found));
    Pieces pieces =
        village_pieces_in(country->generator, area_around((Column){found.x, found.z}, 128));
    size_t before = tour.count;
    ARRAY_EACH (i, &pieces) {
        if (strcmp(pieces.items[i].info->name, "tower") == 0) {
            add_stop(&tour, (BlockPos){pieces.items[i].box.min.x, 0, pieces.items[i].box.min.z});
        }
    }
    assert_true(tour.count > before);
    ARRAY_FREE(&pieces);
    for (uint64_t random = 1; tour.count < 80;) {
        ARRAY_PUSH(&tour, random_chunk(&random));
    }
    return tour;
}

/* A change to the hash changes the untouched land of saved worlds that have mods. */
TEST(every_instruction_set_and_order_gives_the_golden_blocks) {
    Country scout = wilds(SIMD_BEST);
    Tour tour = tour_of(&scout);
    country_close(&scout);
    uint64_t random = 5;
    for (Simd simd = SIMD_PORTABLE; simd_names[simd]; simd++) {
        if (!simd_available(simd)) {
            continue;
        }
        Country country = wilds(simd);
        uint64_t sum = 0;
        for (size_t left = tour.count; left > 0; left--) {
            ChunkPos *picked = &tour.items[random_below(&random, (int)left)], position = *picked;
            *picked = tour.items[left - 1];
            tour.items[left - 1] = position;
            sum += hash_of(&country, position);
        }
        country_close(&country);
        if (sum != 0xB5547035CE5915A2U) {
            fail_msg("%s gives 0x%016" PRIX64 "U", simd_names[simd], sum);
        }
    }
    ARRAY_FREE(&tour);
}

static void assert_whole(Country *country, const Landmark *it) {
    const Template *template = &it->kind->template;
    Transform turn = {it->turns, false};
    BlockPos far = offset_transformed(block_minus(template->size, (BlockPos){1, 1, 1}), turn);
    BlockPos origin = {it->box.min.x - MIN_OF(far.x, 0), it->bottom,
                       it->box.min.z - MIN_OF(far.z, 0)};
    for (int32_t cell = 0; cell < template->size.x * template->size.y * template->size.z; cell++) {
        BlockPos offset = template_cell_offset(template->size, cell);
        BlockPos at = block_plus(origin, offset_transformed(offset, turn));
        const TemplateKey *key = template_at(template, offset);
        Column column = {at.x, at.z};
        if (key && (key->block != BLOCK_AIR || it->kind->rules->place != ON_SEA_FLOOR)) {
            ASSERT_AT(block_at(country, column, at.y) ==
                          block_transformed(country->blocks, key->block, turn),
                      column, at.y);
        }
    }
}

static void assert_placed(Country *country, const Landmark *it) {
    ScatterPlace place = it->kind->rules->place;
    EACH_BETWEEN (Column, column, it->box.min, it->box.max) {
        int ground = ground_at(country, column);
        bool stands = ground >= it->bottom - 1 ||
                      kind_at(country, column, ground + 1)->collides; /* on its foundation */
        ASSERT_AT(place == UNDERGROUND ? it->top < ground
                  : place == IN_SKY    ? it->bottom > ground + 16
                                       : stands && (ground >= 63) == (place == ON_SURFACE),
                  column, ground);
    }
    assert_false(village_covers(country->generator, it->box));
    (void)assert_water_rests(country, chunk_of_column(it->box.min));
    (void)assert_water_rests(country, chunk_of_column(it->box.max));
}

TEST(structures_are_whole_across_borders_and_keep_clear) {
    Country country = wilds(SIMD_BEST);
    Landmarks all = landmarks_in(country.generator, NULL, area_around((Column){0, 0}, 640));
    int seen[IN_SKY + 1] = {0}, turns[4] = {0}, crossing = 0;
    ARRAY_EACH (i, &all) {
        const Landmark *it = &all.items[i];
        for (const Landmark *other = all.items; other < it; other++) {
            assert_false(areas_overlap(it->box, other->box) && it->bottom <= other->top &&
                         other->bottom <= it->top);
        }
        if (seen[it->kind->rules->place]++ < 12) {
            assert_whole(&country, it);
            assert_placed(&country, it);
            turns[it->turns]++;
            crossing += !chunk_same(chunk_of_column(it->box.min), chunk_of_column(it->box.max));
            country_forget(&country);
        }
    }
    for (int i = 0; i < 4; i++) {
        assert_true(seen[i] > 0 && turns[i] > 0);
    }
    assert_true(crossing > 10);
    ARRAY_FREE(&all);
    country_close(&country);
}

TEST(a_new_biome_takes_its_share_of_its_stock_biome_alone) {
    Country country = wilds(SIMD_BEST), stock = country_of(7, TERRAIN_NORMAL);
    const WorldgenRules *rules = generator_rules(country.generator);
    double cells[BIOMES_MAX] = {0};
    uint64_t random = 2;
    for (int i = 0; i < 6000; i++) {
        ChunkPos position = random_chunk(&random);
        uint8_t now[CHUNK_BIOME_CELLS], before[CHUNK_BIOME_CELLS];
        generator_biomes(country.generator, position, now);
        generator_biomes(stock.generator, position, before);
        assert_int_equal(rules->biomes[now[5]].within, before[5]);
        cells[now[5]]++;
        if (i < 300) {
            Column column = column_at(position, cell_index(BIOME_CELL, 0, BIOME_CELL));
            assert_int_equal(surface_under(&country, column)->biome[column_index(column)], now[5]);
        }
    }
    assert_string_equal(rules->biomes[BIOME_COUNT].name, "marsh");
    assert_between("marsh", cells[BIOME_COUNT] / (cells[BIOME_COUNT] + cells[BIOME_FOREST]), 0.34,
                   0.46);
    country_close(&country);
    country_close(&stock);
}

TEST(an_added_building_keeps_to_its_quota_and_size) {
    Country country = wilds(SIMD_BEST);
    int villages_with[3] = {0};
    for (int64_t seed = 0; seed < 200; seed++) {
        Village village = village_lay_out(village_kinds(country.generator), seed, (GridPos){0, 0},
                                          0, (BiomeTest){0});
        int towers = 0;
        ARRAY_EACH (i, &village.pieces) {
            const Piece *piece = &village.pieces.items[i];
            if (piece->kind == PIECE_KIND_COUNT) {
                assert_true(piece->box.max.x - piece->box.min.x == 4 &&
                            piece->box.max.z - piece->box.min.z == 4);
                towers++;
            }
        }
        assert_in_range(towers, 0, 2);
        villages_with[towers]++;
        ARRAY_FREE(&village.pieces);
    }
    assert_true(villages_with[0] < 20 && villages_with[1] > 50 && villages_with[2] > 50);
    country_close(&country);
}

TEST(a_mistake_is_refused_with_its_file_line_and_cause) {
    static const char *const mistakes[][2] = {
        {"terrain: moon", "wanted normal, flat or void"},
        {"layers: []", "a list of 1 to 32 layers"},
        {"layers: [stone: 200, dirt: 200]", "400 blocks deep"},
        {"layers: [stone, air]", "cannot be air"},
        {"platform: {block: air}", "cannot be air"},
        {"veins: {gem: {count: 1, size: 1, y: [1, 2]}}", "no block named \"gem\""},
        {"biomes: {fen: {within: forest}}", "says where it lies"},
        {"biomes: {fen: {share: 0.1, height: 1}}", "\"hills\" is missing"},
        {"biomes: {fen: {within: marsh, share: 0.1}}", "got \"marsh\""},
        {"biomes: {fen: {within: desert, temperature: [-2, 0]}}", "leaves it no room"},
        {"biomes: {fen: {within: forest, share: 0.1, villages: true}}", "write mountains: 0"},
        {"trees: {fir: {structure: toadstool, biomes: {moon: 1}}}", "got \"moon\""},
        {"structures: {fort: {spacing: 64}}", "there is no file structures/fort.yaml"},
        {"structures: {fort: {structure: ruin, spacing: 64, y: [1, 2]}}", "with place: surface"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        Error error;
        char *text = text_format("#\n%s", mistakes[i][0]);
        assert_null(try_wilds("worldgen/wrong.yaml", text, SIMD_BEST, &error));
        assert_contains(error.message, mistakes[i][1]);
        assert_contains(error.message, "worldgen/wrong.yaml:2: ");
        free(text);
    }
}

static int free_content(void **state) {
    (void)state;
    content_free(&content);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_and_order_gives_the_golden_blocks),
        cmocka_unit_test(structures_are_whole_across_borders_and_keep_clear),
        cmocka_unit_test(a_new_biome_takes_its_share_of_its_stock_biome_alone),
        cmocka_unit_test(an_added_building_keeps_to_its_quota_and_size),
        cmocka_unit_test(a_mistake_is_refused_with_its_file_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, free_content);
}
