/* Liquids of a host's own. test_water.c has the rules that they share with water. */
#include "server/sim/timers.h"
#include "tests/unit/blocks/land.h"

#define LIQUIDS                                                                                    \
    "blocks/liquids.yaml",                                                                         \
        "lava:\n"                                                                                  \
        "  damage: 4\n"                                                                            \
        "  flows: {reach: 3, ticks: 20, meets: {water: {source: stone, flowing: cobblestone}}}\n"  \
        "milk: {flows: {reach: 4, ticks: 2, renews: true}}\n",                                     \
        "items/liquids.yaml",                                                                      \
        "lava_bucket: {tool: bucket, stack: 1, places: lava, emptied: bucket}"

static int count(const Rig *rig, const char *name) {
    return count_blocks(rig, AT(-16, 4, -16), AT(31, 12, 31), name);
}

static void let_settle(Rig *rig) {
    for (int rounds = 0; timers_are_waiting(rig->sim); rounds++) {
        assert_true(rounds < 100);
        rig_do(rig, "tick 20");
    }
}

TEST(one_flows_as_far_and_as_fast_as_its_file_says) {
    Rig *rig = rig_start(FLAT, LIQUIDS, NULL);
    rig_join(rig, "ada");
    rig_do(rig, "setblock 8 4 8 lava");
    rig_ticks(rig, 15);
    assert_int_equal(count(rig, "lava"), 1);
    rig_ticks(rig, 10);
    assert_int_equal(count(rig, "lava"), 5);
    let_settle(rig);
    assert_int_equal(count(rig, "lava"), 25);
    assert_block(rig, 11, 4, 8, "lava[flow=1]");
    assert_int_equal(space_block(&rig->sim->space, AT(9, 4, 8))->boxes[0].max[1], 12);

    rig_do(rig, "setblock 10 4 8 lava");
    rig_do(rig, "setblock -8 4 8 milk");
    rig_do(rig, "setblock -6 4 8 milk");
    let_settle(rig);
    assert_block(rig, 9, 4, 8, "lava[flow=3]");
    assert_block(rig, -7, 4, 8, "milk");
    rig_do(rig, "fill 8 4 8 10 4 8 air");
    let_settle(rig);
    assert_int_equal(count(rig, "lava"), 0);
    rig_finish(rig);
}

TEST(two_that_do_not_meet_share_the_ground_and_each_drains_alone) {
    Rig *rig = rig_start(FLAT, LIQUIDS, NULL);
    rig_join(rig, "ada");
    rig_do(rig, "setblock 4 4 8 water");
    rig_do(rig, "setblock 8 6 8 milk");
    let_settle(rig);
    assert_block(rig, 4, 4, 8, "water");
    assert_block(rig, 8, 4, 8, "milk[flow=falling_5]");
    assert_in_range(count(rig, "milk"), 20, 2 + 41);
    assert_in_range(count(rig, "water"), 40, 112);
    rig_do(rig, "setblock 8 6 8 air");
    let_settle(rig);
    assert_int_equal(count(rig, "milk"), 0);
    assert_int_equal(count(rig, "water"), 113);
    rig_finish(rig);
}

TEST(what_forms_where_two_meet_is_in_the_history_and_is_rolled_back) {
    Rig *rig = rig_start(FLAT, LIQUIDS, NULL);
    Actor *bo = rig_join(rig, "bo");
    rig_do(rig, "setblock 8 4 0 lava");
    let_settle(rig);
    assert_done(actor_place(bo, AT(2, 4, 0), "water"));
    let_settle(rig);
    assert_block(rig, 5, 4, 0, "cobblestone");
    assert_contains(rig_ask(rig, "history 5 4 0"), "\"lava\"");
    actor_stand(bo, AT(8, 4, 5));
    assert_done(actor_place(bo, AT(8, 4, 1), "water"));
    let_settle(rig);
    assert_block(rig, 8, 4, 0, "stone");

    rig_do(rig, "rollback bo 1h");
    let_settle(rig);
    assert_block(rig, 8, 4, 0, "lava");
    assert_int_equal(count(rig, "lava"), 25);
    assert_int_equal(count(rig, "water") + count(rig, "cobblestone"), 0);
    rig_finish(rig);
}

TEST(a_strangers_liquid_neither_enters_an_area_nor_hardens_what_is_in_it) {
    Rig *rig = rig_start(FLAT, LIQUIDS, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    rig_do(rig, "area add farm 40 20 60 80 ada");
    actor_stand(ada, AT(43, 4, 60));
    actor_stand(bo, AT(37, 4, 45));
    assert_done(actor_place(bo, AT(39, 4, 45), "lava"));
    rig_do(rig, "setblock 40 3 60 lava");
    actor_stand(bo, AT(37, 4, 60));
    assert_done(actor_dig(bo, AT(39, 3, 60)));
    assert_done(actor_place(bo, AT(39, 3, 60), "water"));
    assert_done(actor_dig(ada, AT(41, 3, 60)));
    let_settle(rig);
    assert_block(rig, 39, 4, 46, "lava[flow=3]");
    assert_block(rig, 40, 4, 45, "air");
    assert_block(rig, 40, 3, 60, "lava");
    rig_finish(rig);
}

static int health_of(const Actor *actor) {
    HamletVitals vitals;
    hamlet_vitals(actor->client, &vitals);
    return vitals.health;
}

TEST(a_bucket_carries_it_and_it_hurts_all_but_the_victim_of_a_trick) {
    Rig *rig = rig_start(SURVIVAL, LIQUIDS, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    actor_stand(bo, AT(3, 4, 0));
    rig_do(rig, "setblock 0 3 2 lava");
    actor_give(ada, "bucket", 1);
    assert_done(actor_apply(ada, AT(0, 3, 2)));
    assert_int_equal(actor_count(ada, "lava_bucket"), 1);
    actor_stand(ada, AT(6, 4, 0));
    assert_done(actor_apply(ada, AT(4, 3, 0)));
    assert_int_equal(actor_count(ada, "bucket"), 1);
    actor_stand(ada, AT(12, 4, 0));
    rig_ticks(rig, 60);
    assert_block(rig, 3, 4, 0, "lava[flow=3]");
    assert_int_equal(health_of(bo), 20);

    actor_stand(ada, AT(4, 4, 0));
    for (int ticks = 0; health_of(ada) == 20; ticks++) {
        assert_true(ticks < 20);
        rig_ticks(rig, 1);
    }
    assert_in_range(health_of(ada), 16, 17); /* she may have healed in that tick */
    rig_finish(rig);
}

TEST(water_that_lists_its_own_states_still_flows) {
    Rig *rig = rig_start(FLAT, "blocks/water.yaml",
                         "water:\n"
                         "  shape: liquid\n"
                         "  states:\n"
                         "    flow: [none, 1, 2, 3, 4, 5, 6, 7, falling_1, falling_2, falling_3,\n"
                         "           falling_4, falling_5, falling_6, falling_7, falling_8]\n",
                         NULL);
    rig_join(rig, "ada");
    rig_do(rig, "setblock 8 4 8 water");
    let_settle(rig);
    assert_int_equal(count(rig, "water"), 113);
    rig_finish(rig);
}

TEST(a_wrong_liquid_is_refused_with_its_line) {
    static const char *const cases[][2] = {
        {"x: {flows: {reach: 8}}", "7"},
        {"x: {flows: {far: 2}}", "far"},
        {"x: {flows: {}, states: {hot: [a, b]}}", "no other"},
        {"x: {flows: {}, shape: cube}", "leave them out"},
        {"x: {flows: {meets: {stone: dirt}}}", "another liquid"},
        {"x: {flows: {meets: {x: dirt}}}", "another liquid"},
        {"x: {flows: {meets: {water: water}}}", "no liquid"},
        {"x: {flows: {meets: {water: {flowing: air}}}}", "not replaceable"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Sources sources = sources_with("blocks/mine.yaml", cases[i][0]);
        Content content;
        Error error;
        assert_false(content_load(&sources, &(KnownNames){0}, &content, &error));
        assert_contains(error.message, "mine.yaml:1");
        assert_contains(error.message, cases[i][1]);
        content_free(&content);
        sources_free(&sources);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_flows_as_far_and_as_fast_as_its_file_says),
        cmocka_unit_test(two_that_do_not_meet_share_the_ground_and_each_drains_alone),
        cmocka_unit_test(what_forms_where_two_meet_is_in_the_history_and_is_rolled_back),
        cmocka_unit_test(a_strangers_liquid_neither_enters_an_area_nor_hardens_what_is_in_it),
        cmocka_unit_test(a_bucket_carries_it_and_it_hurts_all_but_the_victim_of_a_trick),
        cmocka_unit_test(water_that_lists_its_own_states_still_flows),
        cmocka_unit_test(a_wrong_liquid_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
