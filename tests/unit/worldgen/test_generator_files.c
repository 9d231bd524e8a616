/* What a host may write in worldgen.yaml and buildings/. */

#include "tests/unit/worldgen/country.h"

#define RULES "worldgen.yaml"

/* Takes the profile. */
static Error refusal_of(Profile profile) {
    Error error = {""};
    assert_null(generator_create(&profile, &default_content()->blocks, SIMD_BEST, &error));
    profile_free(&profile);
    return error;
}

static int line_of(const char *file, const char *part) {
    const Buffer *text = &sources_find(default_sources(), file)->text;
    const uint8_t *found = memmem(text->data, text->size, part, strlen(part));
    int line = 1;
    for (const uint8_t *at = text->data; found && at < found; at++) {
        line += *at == '\n';
    }
    return line;
}

TEST(a_mistake_is_refused_with_its_file_line_and_cause) {
    static const struct {
        const char *file, *from, *to, *cause;
    } mistakes[] = {
        {RULES, "sea_level: 63", "sea_level: 900", "from 16 to 160"},
        {RULES, "sea_level: 63", "sea_levle: 63", "unknown key"},
        {RULES, "wavelength: 14,", "wavelength: 5,", "the wavelength is at least 8"},
        {RULES, "cold_below: -0.5", "cold_below: 2", "may not exceed hot_above"},
        {RULES, "blend: 0.4", "blend: wide", "wanted a number from 0.01 to 2"},
        {RULES, ", blend: 0.4", "", "\"blend\" is missing"},
        {RULES, "accept: 192/255", "accept: 300/255", "wanted a chance"},
        {RULES, "accept: 192/255", "accept: 1/0", "wanted a chance"},
        {RULES, "top: dry_grass", "top: moss", "no block named \"moss\""},
        {RULES, "top: dry_grass", "mountains: 1\n    top: dry_grass", "village biomes have none"},
        {RULES, "{palm: 0.14}", "{baobab: 0.14}", "got \"baobab\""},
        {RULES, "{palm: 0.14}", "{palm: 0.1, palm: 0.2}", "given twice"},
        {RULES, "shape: palm", "shape: square", "wanted round"},
        {RULES, "columns: [2, 5]", "columns: [5, 2]", "the lower number first"},
        {RULES, "cell: 64", "cell: 70", "a multiple of 16"},
        {RULES, "spacing: 63", "spacing: 65", "may not exceed the cell"},
        {RULES, "forest: 0.03", "ocean: 0.03", "oceans have no oil"},
        {RULES, "log: acacia_log", "log: teak", "no block named \"teak\""},
        {"buildings/lamp.yaml", "  - |\n    oCo\n    ooo\n", "",
         "has 4 layers of 2 rows of 3 letters, but this has 3 of 2 of 3"},
        {"buildings/lamp.yaml", "ooo", "o.o", "a block in every cell"},
        {"buildings/lamp.yaml", "ooo", "oZo", "not in the key"},
        {"buildings/lamp.yaml", "C: cobblestone", "C: \"#stone\"", "not tags"},
        {"buildings/lamp.yaml", "layers:", "variant: {}\nlayers:", "one shape only"},
        {"buildings/lamp.yaml", "layers:", "choices: {C: {draw: a}}\nlayers:", "no draws"},
        {"buildings/small_farm.yaml", "Imm~mmI", "~mm~mmI", "water needs a block on each side"},
        {"buildings/small_farm.yaml", "entrance: 3", "entrance: 7", "from 0 to 6"},
        {"buildings/small_farm.yaml", "draw: crop2", "draw: crop3", "wanted crop1 or crop2"},
        {"buildings/small_farm.yaml", "[carrots, ", "[", "wanted 5 blocks"},
        {"buildings/small_farm.yaml", "[carrots, ", "[water, ", "only where the key gives it"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        Profile profile = profile_of(1, TERRAIN_NORMAL);
        profile_edit(&profile, mistakes[i].file, mistakes[i].from, mistakes[i].to);
        Error error = refusal_of(profile);
        char place[80];
        text_print(place, sizeof place, "%s:%d: ", mistakes[i].file,
                   line_of(mistakes[i].file, mistakes[i].from));
        assert_contains(error.message, mistakes[i].cause);
        assert_contains(error.message, place);
    }
}

TEST(an_empty_or_misnamed_file_is_refused) {
    static const struct {
        const char *file, *cause;
    } files[] = {{RULES, "worldgen.yaml:1: \"sea_level\" is missing"},
                 {"buildings/hut.yaml", "hut.yaml:1: \"key\" is missing"},
                 {"buildings/castle.yaml", "castle.yaml:1: \"weight\" is missing"},
                 {"buildings/road.yaml", "a road has no template"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Profile profile = profile_of(1, TERRAIN_NORMAL);
        sources_put(&profile.files, files[i].file, files[i].file, (Bytes){0});
        Error error = refusal_of(profile);
        assert_contains(error.message, files[i].cause);
    }
}

TEST(a_profile_of_another_version_is_refused) {
    Profile profile = profile_of(1, TERRAIN_NORMAL);
    profile.version = GENERATOR_VERSION + 1;
    Error error = refusal_of(profile);
    assert_contains(error.message, "open it with the release that made it");
}

TEST(a_replaced_building_is_the_one_that_is_built) {
    Profile profile = profile_of(1, TERRAIN_FLAT);
    profile_edit(&profile, "buildings/well.yaml", "x: gravel", "x: gold_ore");
    Country country = country_from(profile, &default_content()->blocks, SIMD_BEST);
    assert_string_equal(kind_at(&country, generator_spawn(country.generator), 4)->text, "gold_ore");
    country_close(&country);
}

TEST(water_stays_at_rest_under_extreme_numbers) {
    static const char *const edits[][2] = {
        {"sea_level: 63", "sea_level: 16"},
        {"sea_level: 63", "sea_level: 160"},
        {"mountains: {height: 94", "mountains: {height: 200"},
        {"tunnel_width: 0.28", "tunnel_width: 1"},
        {"roof: 4, entrance_chance: 0.3", "roof: 2, entrance_chance: 1"},
        {"wavelength: 66, octaves: 2", "wavelength: 4, octaves: 1"},
        {"wavelength: 820, octaves: 6, gain: 0.46", "wavelength: 512, octaves: 8, gain: 1"},
        {"height: -28", "height: -128"},
        {"hills: 3.4", "hills: 32"},
        {"height: [4, 6]", "height: [1, 24]"},
        {"count: 2, size: 8, y: [2, 15]", "count: 256, size: 64, y: [1, 255]"},
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        Profile profile = profile_of(1, TERRAIN_NORMAL);
        profile_edit(&profile, RULES, edits[i][0], edits[i][1]);
        Country country = country_from(profile, &default_content()->blocks, SIMD_BEST);
        uint64_t random = i;
        int water =
            assert_water_rests(&country, chunk_of_column(generator_spawn(country.generator)));
        for (int chunk = 0; chunk < 30; chunk++) {
            water += assert_water_rests(&country, random_chunk(&random));
        }
        assert_true(water > 0);
        country_close(&country);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_is_refused_with_its_file_line_and_cause),
        cmocka_unit_test(an_empty_or_misnamed_file_is_refused),
        cmocka_unit_test(a_profile_of_another_version_is_refused),
        cmocka_unit_test(a_replaced_building_is_the_one_that_is_built),
        cmocka_unit_test(water_stays_at_rest_under_extreme_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
