/* Trees, crops and grass. */
#include "server/sim/timers.h"
#include "tests/unit/blocks/land.h"

enum { SAPLING_TICKS_MAX = 12000, WATERED_TICKS_MAX = 11000 };

static const BlockPos low = {-4, 4, -12}, high = {12, 24, 4}; /* round a tree at 4 4 -4 */

TEST(each_sapling_grows_its_tree_whose_leaves_go_with_the_trunk_and_not_before) {
    static const char *const kinds[][4] = {
        {"sapling", "log", "leaves", "sapling"},
        {"birch_sapling", "birch_log", "birch_leaves", "birch_sapling"},
        {"spruce_sapling", "spruce_log", "spruce_leaves", "spruce_sapling"},
        {"acacia_sapling", "acacia_log", "acacia_leaves", "acacia_sapling"},
        {"palm_sapling", "acacia_log", "leaves", "sapling"}};
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_stand(ada, AT(-6, 4, 6));
    for (size_t i = 0; i < 4 * COUNT_OF(kinds); i++) {
        const char *const *kind = kinds[i % COUNT_OF(kinds)];
        rig_do(rig, "setblock 4 4 -4 %s", kind[0]);
        let_time_pass(rig, SAPLING_TICKS_MAX);
        int leaves = count_blocks(rig, low, high, kind[2]);
        assert_true(count_blocks(rig, low, high, kind[1]) >= 4 && leaves > 10);
        for (int y = 5; y < 20; y += 4) { /* another's going disturbs none of them */
            rig_do(rig, "fill 0 %d -8 8 %d 0 birch_log[axis=x] replace air", y, y);
            rig_do(rig, "fill 0 %d -8 8 %d 0 air replace birch_log[axis=x]", y, y);
        }
        let_time_pass(rig, 400);
        assert_int_equal(count_blocks(rig, low, high, kind[2]), leaves);
        rig_do(rig, "fill %d %d %d %d %d %d air replace %s", XYZ(low), XYZ(high), kind[1]);
        let_time_pass(rig, 400);
        assert_int_equal(count_blocks(rig, low, high, kind[2]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        assert_true(actor_ground_count(ada, kinds[i][3]) > 0);
    }
    rig_finish(rig);
}

TEST(placed_leaves_stay) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    assert_done(actor_place(ada, AT(3, 4, 0), "log"));
    assert_done(actor_place(ada, AT(3, 4, 1), "leaves"));
    assert_done(actor_dig(ada, AT(3, 4, 0)));
    let_time_pass(rig, 1000);
    assert_block(rig, 3, 4, 1, "leaves[placed=true]");
    rig_finish(rig);
}

TEST(a_tree_waits_for_a_build_a_player_or_a_neighbours_area_to_be_gone) {
    static const char *const obstacles[][2] = {
        {"fill 5 4 -4 5 16 -4 glass", "fill 5 4 -4 5 16 -4 air"},
        {"tp ada 4.5 4 -3.5", "tp ada -6 4 6"},
        {"area add next_door 5 -20 20 20", "area remove next_door"}};
    Rig *rig = rig_start(FLAT, NULL);
    rig_join(rig, "ada");
    for (size_t i = 0; i < COUNT_OF(obstacles); i++) {
        rig_do(rig, "fill %d %d %d %d %d %d air", XYZ(low), XYZ(high));
        rig_do(rig, "%s", obstacles[i][0]);
        rig_do(rig, "setblock 4 4 -4 sapling");
        let_time_pass(rig, 3 * SAPLING_TICKS_MAX);
        assert_block(rig, 4, 4, -4, "sapling");
        assert_int_equal(count_blocks(rig, low, high, "leaves"), 0);
        rig_do(rig, "%s", obstacles[i][1]);
        let_time_pass(rig, 2000);
        assert_block(rig, 4, 4, -4, "log[axis=y]");
    }
    rig_finish(rig);
}

TEST(a_plant_that_hung_in_the_air_grows_once_it_has_soil) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_join(rig, "ada");
    rig_do(rig, "setblock 4 5 -4 sapling");
    rig_do(rig, "setblock -8 5 4 wheat[age=0]");
    let_time_pass(rig, SAPLING_TICKS_MAX);
    assert_block(rig, 4, 5, -4, "sapling");
    assert_block(rig, -8, 5, 4, "wheat[age=0]");
    rig_do(rig, "setblock 4 4 -4 dirt");
    rig_do(rig, "setblock -8 4 4 farmland");
    let_time_pass(rig, 3 * WATERED_TICKS_MAX);
    assert_block(rig, 4, 5, -4, "log[axis=y]");
    assert_null(strstr(rig_ask(rig, "getblock -8 5 4"), "age=0"));
    assert_contains(rig_ask(rig, "getblock -8 5 4"), "wheat");
    rig_finish(rig);
}

TEST(no_leaves_grow_inside_a_hut_of_logs) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_join(rig, "ada");
    rig_do(rig, "fill 5 4 -9 9 20 1 spruce_log");
    rig_do(rig, "fill 6 4 -8 8 19 0 air");
    rig_do(rig, "setblock 4 4 -4 birch_sapling");
    let_time_pass(rig, SAPLING_TICKS_MAX);
    assert_block(rig, 4, 4, -4, "birch_log[axis=y]");
    assert_int_equal(count_blocks(rig, AT(5, 4, -9), AT(9, 20, 1), "birch_leaves"), 0);
    rig_finish(rig);
}

TEST(a_player_tills_sows_waters_and_harvests) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "setblock -3 3 0 water");
    actor_give(ada, "bucket", 1);
    assert_string_equal(actor_apply(ada, AT(2, 3, 0)), "no_use");
    assert_done(actor_apply(ada, AT(-3, 3, 0)));
    assert_block(rig, -3, 3, 0, "air");
    rig_do(rig, "setblock 2 3 1 air");
    actor_stand(ada, AT(1, 4, 1));
    assert_done(actor_apply(ada, AT(2, 2, 1)));
    assert_block(rig, 2, 3, 1, "water");
    assert_int_equal(actor_count(ada, "bucket") * 10 + actor_count(ada, "water_bucket"), 10);

    actor_give(ada, "wheat_seeds", 1);
    assert_string_equal(actor_apply(ada, AT(2, 3, 0)), "no_support");
    actor_give(ada, "wooden_hoe", 1);
    assert_done(actor_apply(ada, AT(2, 3, 0)));
    assert_int_equal(actor_slot(ada, actor_slot_with(ada, "wooden_hoe")).wear, 1);
    static const char *const shown[] = {"farmland[wet=true]", "farmland", "farmland[wet=true]"};
    rig_ticks(rig, 60);
    for (int turn = 0; turn < 3; turn++) {
        assert_block(rig, 2, 3, 0, shown[turn]);
        if (turn < 2) {
            actor_hold(ada, turn ? "water_bucket" : "bucket");
            assert_done(actor_apply(ada, AT(2, 3 - turn, 1)));
            rig_ticks(rig, 60);
        }
    }
    actor_hold(ada, "wheat_seeds");
    assert_done(actor_apply(ada, AT(2, 3, 0)));
    assert_block(rig, 2, 4, 0, "wheat[age=0]");
    assert_done(actor_dig(ada, AT(2, 4, 0)));
    assert_int_equal(actor_count(ada, "wheat_seeds") * 10 + actor_count(ada, "wheat"), 10);
    actor_hold(ada, "wheat_seeds");
    assert_done(actor_place(ada, AT(2, 4, 0), "wheat")); /* which is sown young all the same */
    assert_block(rig, 2, 4, 0, "wheat[age=0]");
    let_time_pass(rig, WATERED_TICKS_MAX);
    assert_block(rig, 2, 4, 0, "wheat");
    assert_block(rig, 2, 3, 0, "farmland[wet=true]");
    assert_done(actor_dig(ada, AT(2, 4, 0)));
    assert_int_equal(actor_count(ada, "wheat"), 1);
    assert_in_range(actor_count(ada, "wheat_seeds"), 1, 2);
    rig_finish(rig);
}

TEST(dry_crops_are_slower_and_all_catch_up_on_the_time_when_nobody_was_near) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_do(rig, "fill 0 3 0 8 3 24 farmland");
    rig_do(rig, "setblock 4 3 4 water");
    rig_do(rig, "fill 0 4 0 8 4 3 carrots[age=0]");
    rig_do(rig, "fill 0 4 21 8 4 24 potatoes[age=0]");
    rig_do(rig, "setblock 12 3 0 sand");
    rig_do(rig, "setblock 12 4 0 cactus");
    rig_do(rig, "setblock 12 4 4 reeds");
    let_time_pass(rig, WATERED_TICKS_MAX);
    assert_contains(rig_ask(rig, "getblock 0 4 0"), "age=0");
    rig_restart(rig);
    rig_join(rig, "ada");
    rig_ticks(rig, 3);
    int ripe[2] = {0};
    for (int i = 0; i < 36; i++) {
        ripe[0] += strcmp(rig_block(rig, AT(i % 9, 4, i / 9)), "carrots") == 0;
        ripe[1] += strcmp(rig_block(rig, AT(i % 9, 4, 21 + i / 9)), "potatoes") == 0;
    }
    assert_int_equal(ripe[0], 36);
    assert_true(ripe[1] < 12);
    assert_true(count_blocks(rig, AT(12, 4, 4), AT(12, 9, 4), "reeds") >= 2);
    let_time_pass(rig, 200000);
    assert_int_equal(count_blocks(rig, AT(12, 4, 0), AT(12, 9, 0), "cactus"), 3);
    assert_int_equal(count_blocks(rig, AT(12, 4, 4), AT(12, 9, 4), "reeds"), 3);
    assert_block(rig, 8, 4, 24, "potatoes");
    assert_false(timers_are_waiting(rig->sim));

    rig_do(rig, "setblock 12 5 4 air");
    assert_block(rig, 12, 6, 4, "air");
    let_time_pass(rig, 20000);
    assert_block(rig, 12, 6, 4, "reeds");
    rig_finish(rig);
}

TEST(an_undone_regeneration_keeps_the_crops_and_signs_of_before_and_since) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_join(rig, "ada");
    for (int x = 3; x <= 5; x += 2) {
        rig_do(rig, "setblock %d 3 3 farmland", x);
        rig_do(rig, "setblock %d 4 3 wheat[age=0]", x);
        rig_do(rig, "setblock %d 4 5 sign", x);
        rig_do(rig, "sign %d 4 5 number %d", x, x);
        rig_do(rig, x == 3 ? "regenerate 3 3 3 3" : "undo");
    }
    let_time_pass(rig, 200000);
    assert_block(rig, 3, 4, 3, "wheat");
    assert_block(rig, 5, 4, 3, "wheat");
    assert_contains(rig_ask(rig, "sign 3 4 5"), "number 3");
    assert_contains(rig_ask(rig, "sign 5 4 5"), "number 5");
    rig_finish(rig);
}

TEST(grass_spreads_over_bare_dirt_under_the_sky_and_then_rests) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_join(rig, "ada");
    rig_do(rig, "setblock 5 9 5 stone");
    rig_do(rig, "fill 2 3 2 9 3 9 dirt");
    let_time_pass(rig, 12000);
    assert_int_equal(count_blocks(rig, AT(2, 3, 2), AT(9, 3, 9), "grass"), 63);
    assert_block(rig, 5, 3, 5, "dirt");
    assert_false(timers_are_waiting(rig->sim));
    rig_finish(rig);
}

TEST(no_tree_of_the_generator_would_lose_a_leaf) {
    Rig *rig = rig_start("--seed 1 --mode creative", NULL);
    Actor *ada = rig_join(rig, "ada");
    int leaves = 0;
    for (int place = 0; place < 12; place++) {
        actor_stand(ada, AT(place * 1024 + 8, 250, 8));
        for (int cell = 0; cell < CHUNK_CELLS; cell++) {
            BlockPos at = block_of_cell((ChunkPos){place * 64, 0}, cell);
            BlockSet held_by = sim_rules(rig->sim, sim_block(rig->sim, at))->held_by;
            bool is_held = !held_by;
            for (int i = 0; i < 343 && !is_held; i++) {
                is_held = held_by[sim_block(
                    rig->sim, block_plus(at, AT(i % 7 - 3, i / 49 - 3, i / 7 % 7 - 3)))];
            }
            assert_true(is_held);
            leaves += held_by != NULL;
        }
    }
    assert_true(leaves > 100);
    rig_finish(rig);
}

TEST(a_hedge_of_plain_leaves_outlasts_a_log_that_is_placed_and_dug_beside_it) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "fill 3 4 -1 3 4 1 leaves");
    assert_done(actor_place(ada, AT(2, 4, -2), "log"));
    assert_done(actor_dig(ada, AT(2, 4, -2)));
    let_time_pass(rig, 1000);
    assert_int_equal(count_blocks(rig, AT(3, 4, -1), AT(3, 4, 1), "leaves"), 3);
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sapling_grows_its_tree_whose_leaves_go_with_the_trunk_and_not_before),
        cmocka_unit_test(placed_leaves_stay),
        cmocka_unit_test(a_tree_waits_for_a_build_a_player_or_a_neighbours_area_to_be_gone),
        cmocka_unit_test(a_plant_that_hung_in_the_air_grows_once_it_has_soil),
        cmocka_unit_test(no_leaves_grow_inside_a_hut_of_logs),
        cmocka_unit_test(a_player_tills_sows_waters_and_harvests),
        cmocka_unit_test(dry_crops_are_slower_and_all_catch_up_on_the_time_when_nobody_was_near),
        cmocka_unit_test(an_undone_regeneration_keeps_the_crops_and_signs_of_before_and_since),
        cmocka_unit_test(grass_spreads_over_bare_dirt_under_the_sky_and_then_rests),
        cmocka_unit_test(no_tree_of_the_generator_would_lose_a_leaf),
        cmocka_unit_test(a_hedge_of_plain_leaves_outlasts_a_log_that_is_placed_and_dug_beside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
