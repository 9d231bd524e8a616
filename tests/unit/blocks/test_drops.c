/* What a block's `drops` gives. */
#include "tests/unit/blocks/land.h"

#define GEODE                                                                                      \
    "blocks/geode.yaml", "geode:\n"                                                                \
                         "  dig: {ticks: 2, tool: pickaxe, tier: 2}\n"                             \
                         "  drops: {coal: [2, 3], stick: {chance: 50}, cobblestone: 100}\n"        \
                         "husk: {dig: {ticks: 0}, drops: []}\n"                                    \
                         "crate: {dig: {ticks: 0}, drops: [stick, {coal: 2}], also_drops: sand}\n" \
                         "stone: {dig: {ticks: 0}, drops: gravel}\n"

static void set_and_dig(Rig *rig, Actor *actor, const char *block) {
    rig_do(rig, "setblock 2 4 0 %s", block);
    actor_sync(actor);
    assert_done(actor_dig(actor, AT(2, 4, 0)));
}

TEST(counts_and_chances_take_the_place_of_the_block_and_need_the_tier) {
    enum { DIGS = 16 };
    Rig *rig = rig_start(SURVIVAL, GEODE, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_give(ada, "wooden_pickaxe", 1);
    set_and_dig(rig, ada, "geode");
    assert_int_equal(actor_count(ada, "coal") + actor_count(ada, "cobblestone"), 0);
    actor_give(ada, "iron_pickaxe", 1);
    int fewest = 99, most = 0;
    for (int dig = 0; dig < DIGS || fewest == most; dig++) {
        assert_true(dig < 2 * DIGS);
        int before = actor_count(ada, "coal");
        set_and_dig(rig, ada, "geode");
        fewest = MIN_OF(fewest, actor_count(ada, "coal") - before);
        most = MAX_OF(most, actor_count(ada, "coal") - before);
    }
    assert_true(fewest == 2 && most == 3);
    assert_in_range(actor_count(ada, "stick"), 1, DIGS - 1);
    assert_true(actor_count(ada, "cobblestone") >= 100 * DIGS);
    assert_int_equal(actor_count(ada, "geode"), 0);

    rig_do(rig, "rollback ada 1h");
    actor_sync(ada);
    assert_int_equal(
        actor_count(ada, "coal") + actor_count(ada, "stick") + actor_count(ada, "cobblestone"), 0);
    assert_block(rig, 2, 4, 0, "geode");
    rig_finish(rig);
}

TEST(a_name_a_list_or_nothing_will_do_and_beats_dropped_by) {
    Rig *rig = rig_start(SURVIVAL, GEODE, NULL);
    Actor *ada = rig_join(rig, "ada");
    int32_t yields;
    hamlet_dig_ticks(ada->client, hamlet_block_named(ada->client, "husk"), 0, &yields);
    assert_false(yields);
    set_and_dig(rig, ada, "husk");
    assert_int_equal(actor_slot(ada, 0).count, 0);
    set_and_dig(rig, ada, "crate");
    set_and_dig(rig, ada, "stone");
    static const char *const items[] = {"cobblestone", "crate", "stick", "sand", "gravel", "coal"};
    static const int counts[] = {0, 0, 1, 1, 1, 2};
    for (size_t i = 0; i < COUNT_OF(items); i++) {
        assert_int_equal(actor_count(ada, items[i]), counts[i]);
    }
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_and_chances_take_the_place_of_the_block_and_need_the_tier),
        cmocka_unit_test(a_name_a_list_or_nothing_will_do_and_beats_dropped_by),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
