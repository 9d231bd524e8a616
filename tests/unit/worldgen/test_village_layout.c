#include <jansson.h>

#include "server/worldgen/villages.h"
#include "tests/unit/worldgen/country.h"

static const BiomeTest any_biome = {NULL};

/* The caller frees it. */
static char *read_vectors(const char *path) {
    Source source;
    Error error;
    ASSERT_OK(source_read(path, &source, &error), &error);
    char *text = text_copy_part((const char *)source.text.data, source.text.size);
    source_free(&source);
    return text;
}

TEST(sites_equal_those_of_java) {
    char *text = read_vectors(TESTS_DIR "/unit/worldgen/village-sites.tsv"),
         *rest = strchr(text, '\n');
    int rows = 0;
    for (; rest[strspn(rest, "\n")]; rows++) {
        int64_t row[5];
        for (int i = 0; i < 5; i++) {
            row[i] = strtoll(rest, &rest, 10);
        }
        ChunkPos site = village_site(row[0], (GridPos){(int32_t)row[1], (int32_t)row[2]});
        assert_int_equal(site.x, row[3]);
        assert_int_equal(site.z, row[4]);
    }
    assert_int_equal(rows, 404);
    free(text);
}

static void assert_layout(json_t *wanted) {
    const char *seed, *kind, *facing;
    ChunkPos site;
    int size;
    json_t *pieces;
    assert_int_equal(json_unpack(wanted, "{s:s,s:i,s:i,s:i,s:o}", "seed", &seed, "chunk_x", &site.x,
                                 "chunk_z", &site.z, "size", &size, "pieces", &pieces),
                     0);
    GridPos region = grid_containing(area_of_chunk(site).min, REGION_EDGE);
    Village village =
        village_lay_out(&stock_piece_kinds, seed_of_text(seed), region, size, any_biome);
    assert_int_equal(village.pieces.count, json_array_size(pieces));
    ARRAY_EACH (i, &village.pieces) {
        const Piece *piece = &village.pieces.items[i];
        Area box;
        assert_int_equal(json_unpack(json_array_get(pieces, i), "{s:s,s:s,s:i,s:i,s:i,s:i}", "kind",
                                     &kind, "facing", &facing, "min_x", &box.min.x, "min_z",
                                     &box.min.z, "max_x", &box.max.x, "max_z", &box.max.z),
                         0);
        assert_string_equal(piece->info->name, kind);
        assert_string_equal(face_names[piece->facing], facing);
        assert_memory_equal(&piece->box, &box, sizeof box);
    }
    ARRAY_FREE(&village.pieces);
}

TEST(layouts_equal_the_vectors) {
    char *text = read_vectors(TESTS_DIR "/unit/worldgen/village-layouts.jsonl"), *rest = text;
    int rows = 0;
    for (const char *line; (line = strsep(&rest, "\n")) && *line; rows++) {
        json_t *wanted = json_loads(line, 0, NULL);
        assert_layout(wanted);
        json_decref(wanted);
    }
    assert_int_equal(rows, 40);
    free(text);
}

typedef ARRAY(Area) Areas;

static bool record(const void *tested, Area area) {
    Areas *areas = *(Areas *const *)tested;
    ARRAY_PUSH(areas, area);
    return true;
}

TEST(each_piece_is_tested_round_its_centre_and_the_site_at_one_column) {
    Areas tested = {0}, *pointer = &tested;
    Village village =
        village_lay_out(&stock_piece_kinds, 9, (GridPos){-3, -2}, 0, (BiomeTest){record, &pointer});
    assert_int_equal(tested.count, village.pieces.count);
    ARRAY_EACH (i, &tested) {
        Area wanted = area_around((Column){village.site.x * 16 + 8, village.site.z * 16 + 8}, 0);
        if (i + 1 < tested.count) {
            Area box = village.pieces.items[i + 1].box;
            int longer = MAX_OF(box.max.x - box.min.x, box.max.z - box.min.z) + 1;
            /* All is negative here, where truncating toward zero rounds up. */
            Column centre = {box.max.x - (box.max.x - box.min.x) / 2,
                             box.max.z - (box.max.z - box.min.z) / 2};
            wanted = area_around(centre, (longer - 1) / 2 + 4);
        }
        assert_memory_equal(&tested.items[i], &wanted, sizeof wanted);
    }
    ARRAY_FREE(&tested);
    ARRAY_FREE(&village.pieces);
}

/* The site, and one piece in four. */
static bool passes_seldom(const void *context, Area area) {
    (void)context;
    return area.min.x == area.max.x ||
           mix_bits(grid_key((GridPos){area.min.x, area.min.z})) % 4 == 0;
}

TEST(a_village_needs_three_pieces_that_are_not_roads) {
    int seen[4] = {0};
    for (int64_t seed = 0; seed < 400; seed++) {
        Village village = village_lay_out(&stock_piece_kinds, seed, (GridPos){0, 0}, 0,
                                          (BiomeTest){passes_seldom, NULL});
        int standing = 0;
        ARRAY_EACH (i, &village.pieces) {
            standing += village.pieces.items[i].kind != PIECE_ROAD;
        }
        assert_int_equal(village.built, standing >= 3);
        seen[MIN_OF(standing, 3)]++;
        ARRAY_FREE(&village.pieces);
    }
    assert_true(seen[1] > 0 && seen[2] > 0 && seen[3] > 0);
}

static bool is_more_than_a_column(const void *context, Area area) {
    (void)context;
    return area.min.x < area.max.x;
}

TEST(a_village_whose_site_fails_is_laid_out_but_not_built) {
    Village village = village_lay_out(&stock_piece_kinds, 9, (GridPos){0, 0}, 0,
                                      (BiomeTest){is_more_than_a_column, NULL});
    assert_true(village.pieces.count > 10 && !village.built);
    ARRAY_FREE(&village.pieces);
}

TEST(the_biome_test_looks_at_every_biome_cell_that_the_area_touches) {
    Country country = country_of(2, TERRAIN_NORMAL);
    BiomeTest test = village_biome_test(country.generator);
    uint64_t random = 1;
    int passed = 0, mixed = 0;
    for (int i = 0; i < 1000; i++) {
        ChunkPos chunk = random_chunk(&random);
        Column centre = column_at(chunk, random_below(&random, CHUNK_COLUMNS));
        Area area = area_around(centre, random_below(&random, 22));
        bool all = true, any = false;
        EACH_BETWEEN (Column, column, area.min, area.max) {
            bool allows =
                biome_has_villages(surface_under(&country, column)->biome[column_index(column)]);
            all &= allows;
            any |= allows;
        }
        ASSERT_AT(test.passes(test.context, area) == all, centre, 0);
        passed += all;
        mixed += any && !all;
        country_forget(&country);
    }
    assert_true(passed > 100 && mixed > 20);
    country_close(&country);
}

TEST(no_piece_lies_beyond_the_stated_radius) {
    for (int64_t seed = 0; seed < 60; seed++) {
        Village village =
            village_lay_out(&stock_piece_kinds, seed, (GridPos){0, 0}, VILLAGE_SIZE_MAX, any_biome);
        Area allowed = area_grown(area_of_chunk(village.site), VILLAGE_RADIUS);
        ARRAY_EACH (i, &village.pieces) {
            Area box = village.pieces.items[i].box;
            assert_true(area_holds(allowed, box.min) && area_holds(allowed, box.max));
        }
        ARRAY_FREE(&village.pieces);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sites_equal_those_of_java),
        cmocka_unit_test(layouts_equal_the_vectors),
        cmocka_unit_test(each_piece_is_tested_round_its_centre_and_the_site_at_one_column),
        cmocka_unit_test(a_village_needs_three_pieces_that_are_not_roads),
        cmocka_unit_test(a_village_whose_site_fails_is_laid_out_but_not_built),
        cmocka_unit_test(the_biome_test_looks_at_every_biome_cell_that_the_area_touches),
        cmocka_unit_test(no_piece_lies_beyond_the_stated_radius),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
