/* The files in creatures/. */
#include "tests/support/testing.h"

#define BODY "model: pig\nsize: [1, 1]\nhealth: 5\nspeed: [1, 2]\n"

static bool load_with(const char *file, const char *text, Content *content, Error *error) {
    Sources sources = sources_with(file, text);
    bool loaded = content_load(&sources, &(KnownNames){0}, content, error);
    sources_free(&sources);
    return loaded;
}

TEST(a_wrong_file_is_refused_with_its_line) {
    static const char *const cases[][2] = {
        {"size: 1\nhealth: 5\nspeed: [1, 2]", "goat.yaml:1: size: wanted the width and the height"},
        {"size: [1, 9]\nhealth: 5\nspeed: [1, 2]",
         "goat.yaml:1: size: wanted a number from 0.2 to 4"},
        {"size: [1, 1]\nhealth: 0\nspeed: [1, 2]", "goat.yaml:2: health"},
        {"size: [1, 1]\nhealth: 5", "speed"},
        {BODY "drops: {horn: 1}", "goat.yaml:5: drops: there is no item named \"horn\""},
        {BODY "drops: {bone: [3, 1]}", "goat.yaml:5: bone: wanted the least, then the most"},
        {BODY "behaviours:\n- wander\n- climb", "goat.yaml:7: "},
        {BODY "behaviours:\n- wander\n- Wander", "goat.yaml:7: behaviours: wander is listed twice"},
        {BODY "behaviours:\n- wander\n- flee", "goat.yaml:7: behaviours: wander always has"},
        {BODY "behaviours:\n- climb\n- Climb", "goat.yaml:7: behaviours: climb is listed twice"},
        {BODY "behaviours: [a, b, c, d, e]", "at most 4 behaviours of mods"},
        {BODY "behaviours:\n- climb: {walls: [stone]}", "goat.yaml:6: "},
        {BODY "fixed: true\nbehaviours: [flee]", "what is fixed cannot walk"},
        {BODY "behaviours:\n- wander: {far: 3}", "goat.yaml:6: "},
        {BODY "behaviours:\n- {wander: , flee: }", "wanted one behaviour"},
        {BODY "behaviours:\n- graze: {blocks: [moss]}", "goat.yaml:6: "},
        {BODY "appears: {in: herds, biomes: [moon]}", "goat.yaml:5: "},
        {BODY "appears: {in: herds, herd: [2, 9]}", "goat.yaml:5: herd"},
        {BODY "appears: {in: dark}", "goat.yaml:5: in: what hunts appears in the dark"},
        {BODY "appears: {in: villages}", "needs the behaviour schedule"},
        {BODY "variants:\n  old: {buildings: [barn]}", "goat.yaml:6: "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Content content;
        Error error;
        assert_false(load_with("creatures/goat.yaml", cases[i][0], &content, &error));
        assert_contains(error.message, cases[i][1]);
        content_free(&content);
    }
}

TEST(a_hosts_kind_is_read_as_written) {
    Content content;
    Error error;
    ASSERT_OK(load_with("creatures/goat.yaml",
                        BODY "drops: {bone: 2}\nvariants: {Billy: , nanny: {weight: 0}}\n"
                             "behaviours: [Flee, {wander: {range: 3}}]",
                        &content, &error),
              &error);
    const CreatureKind *goat = creature_kind_named(&content.creatures, "goat");
    assert_int_equal(goat->size.half_width, UNIT / 2);
    assert_int_equal(goat->run_speed, 2 * UNIT / TICKS_PER_SECOND);
    assert_int_equal(goat->drops.items[0].most, 2);
    assert_int_equal(goat->behaviours[0], DOES_FLEE);
    assert_int_equal(goat->ranges[DOES_WANDER], 3);
    for (uint64_t random = 0, round = 0; round < 50; round++) {
        assert_int_equal(creature_variant_pick(goat, &random),
                         creature_variant_named(goat, "billy"));
    }
    content_free(&content);
}

TEST(a_stock_kind_does_without_what_the_host_removes) {
    Content content;
    Error error;
    ASSERT_OK(load_with("remove.yaml", "items: [feather]", &content, &error), &error);
    assert_int_equal(creature_kind_named(&content.creatures, "chicken")->drops.count, 1);
    content_free(&content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_file_is_refused_with_its_line),
        cmocka_unit_test(a_hosts_kind_is_read_as_written),
        cmocka_unit_test(a_stock_kind_does_without_what_the_host_removes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
