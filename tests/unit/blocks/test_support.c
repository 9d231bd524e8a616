/* What stands, hangs, joins, or takes two cells. */
#include "tests/unit/blocks/land.h"

TEST(what_hangs_or_stands_comes_away_into_the_diggers_inventory) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "fill 3 4 0 3 5 0 dirt");
    static const char *const things[] = {"ladder", "torch", "door"};
    const BlockPos cells[] = {{2, 4, 0}, {2, 5, 0}, {0, 4, 3}};
    for (int i = 0; i < 3; i++) {
        actor_give(ada, things[i], 1);
        assert_done(actor_place(ada, cells[i], things[i]));
    }
    assert_block(rig, 2, 4, 0, "ladder[facing=west]");
    assert_block(rig, 2, 5, 0, "wall_torch[facing=west]");
    actor_stand(ada, AT(4, 4, 3));
    rig_do(rig, "setblock 1 3 3 air");
    assert_done(actor_dig(ada, AT(3, 5, 0)));
    assert_done(actor_dig(ada, AT(3, 4, 0)));
    assert_done(actor_dig(ada, AT(0, 3, 3)));
    for (int i = 0; i < 3; i++) {
        assert_string_equal(rig_block(rig, cells[i]), "air");
        assert_int_equal(actor_count(ada, things[i]), 1);
    }
    assert_block(rig, 0, 5, 3, "air");
    rig_finish(rig);
}

TEST(a_hand_places_nothing_where_it_has_no_support) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "setblock 2 4 0 planks_slab");
    rig_do(rig, "setblock 2 4 2 stone");
    assert_string_equal(actor_place(ada, AT(2, 5, 0), "torch"), "no_support");
    assert_string_equal(actor_place(ada, AT(0, 4, 3), "ladder"), "no_support");
    assert_string_equal(actor_place(ada, AT(2, 5, 2), "sapling"), "no_support");
    assert_string_equal(actor_place(ada, AT(0, 4, 3), "wheat"), "no_support");
    assert_contains(ada->verdict.text, "farmland");
    rig_do(rig, "setblock 2 4 0 fence");
    assert_done(actor_place(ada, AT(2, 5, 0), "torch"));
    rig_finish(rig);
}

TEST(a_command_may_build_in_any_order_and_drops_what_it_leaves_loose) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "setblock 15 6 8 wall_torch[facing=west]");
    rig_do(rig, "setblock 16 6 8 stone");
    rig_do(rig, "setblock 16 7 8 door");
    assert_block(rig, 15, 6, 8, "wall_torch[facing=west]");
    assert_block(rig, 16, 8, 8, "door[facing=north,half=top,open=false]");
    rig_do(rig, "setblock 16 6 8 air");
    assert_int_equal(count_blocks(rig, AT(15, 6, 8), AT(16, 8, 8), "air"), 6);
    actor_sync(ada);
    assert_int_equal(actor_ground_count(ada, "torch"), 1);
    assert_int_equal(actor_ground_count(ada, "door"), 1);
    rig_finish(rig);
}

TEST(a_bed_is_whole_or_absent_also_over_a_border_where_nobody_is) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    rig_do(rig, "setblock 1600 4 1600 bed[facing=north]");
    assert_contains(rig_ask(rig, "getblock 1600 4 1599"), "part=head");
    rig_do(rig, "setblock 1600 4 1599 stone");
    assert_contains(rig_ask(rig, "getblock 1600 4 1600"), "\"air\"");

    Actor *ada = rig_join(rig, "ada");
    actor_give(ada, "bed", 1);
    rig_do(rig, "setblock 3 4 -1 stone");
    assert_string_equal(actor_place(ada, AT(3, 4, 0), "bed"), "occupied");
    assert_done(actor_place(ada, AT(3, 4, 0), "bed[facing=south]"));
    assert_block(rig, 3, 4, 1, "bed[facing=south,part=head]");
    assert_int_equal(actor_count(ada, "bed"), 0);
    assert_done(actor_dig(ada, AT(3, 4, 1)));
    assert_block(rig, 3, 4, 0, "air");
    assert_int_equal(actor_count(ada, "bed"), 1);
    rig_finish(rig);
}

TEST(a_fence_takes_the_shape_of_every_set_of_neighbours) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_join(rig, "ada");
    BlockPos middle = AT(15, 4, 15);
    rig_do(rig, "setblock 15 4 15 fence");
    for (int step = 0; step < 32; step++) {
        unsigned sides = (unsigned)(step * 7 % 16);
        for (Face side = 0; side < FACE_UP; side++) {
            BlockPos at = block_plus(middle, face_steps[side]);
            rig_do(rig, "setblock %d %d %d %s", XYZ(at),
                   !(sides >> side & 1) ? "air"
                   : step < 16          ? "fence"
                                        : "stone");
        }
        BlockBox box = space_block(&rig->sim->space, middle)->outline;
        unsigned reached = (box.min[2] == 0) | (box.max[0] == 16) << 1 | (box.max[2] == 16) << 2 |
                           (box.min[0] == 0) << 3;
        assert_int_equal(reached, sides);
    }
    rig_finish(rig);
}

TEST(more_than_one_action_may_bring_down_comes_down_soon_after) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    for (int y = 10; y < 50; y += 2) {
        rig_do(rig, "fill 0 %d 0 15 %d 15 stone", y, y);
        rig_do(rig, "fill 0 %d 0 15 %d 15 torch", y + 1, y + 1);
    }
    rig_do(rig, "fill 0 10 0 15 50 15 air replace stone");
    actor_stand(ada, AT(-8, 4, 8));
    let_time_pass(rig, 5);
    assert_int_equal(count_blocks(rig, AT(0, 10, 0), AT(15, 50, 15), "torch"), 0);
    assert_int_equal(actor_ground_count(ada, "torch") + actor_count(ada, "torch"), 20 * 256);
    rig_finish(rig);
}

TEST(a_wrong_rule_is_refused_with_its_line) {
    static const char *const cases[][2] = {
        {"x: {stands_on: [marble]}", "no block named"},
        {"x: {held_by: ['#log']}", "no block has the tag"},
        {"x: {grows: {ticks: 100}}", "one of into, height and trees"},
        {"x: {grows: {ticks: 1, height: 3}}", "20"},
        {"x: {grows: {ticks: 100, into: air}}", "wanted a block"},
        {"x: {also_drops: {pearl: {}}}", "no item named"},
        {"x: {spreads: {ticks: 100}}", "over"},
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

TEST(a_hosts_own_wheat_and_farmland_do_without_the_defaults_rules) {
    Rig *rig =
        rig_start(SURVIVAL, "blocks/mine.yaml",
                  "wheat: {shape: cross, tags: [standing]}\nfarmland: {}\nleaves: {}\n", NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_give(ada, "wheat", 1);
    assert_done(actor_place(ada, AT(2, 4, 0), "wheat"));
    assert_block(rig, 2, 4, 0, "wheat");
    rig_finish(rig);
}

TEST(a_regeneration_cuts_no_bed_in_two) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_do(rig, "setblock 607 4 0 bed[facing=east]");
    rig_do(rig, "regenerate 608 0 609 1");
    assert_contains(rig_ask(rig, "getblock 607 4 0"), "\"air\"");
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_hangs_or_stands_comes_away_into_the_diggers_inventory),
        cmocka_unit_test(a_hand_places_nothing_where_it_has_no_support),
        cmocka_unit_test(a_command_may_build_in_any_order_and_drops_what_it_leaves_loose),
        cmocka_unit_test(a_bed_is_whole_or_absent_also_over_a_border_where_nobody_is),
        cmocka_unit_test(a_fence_takes_the_shape_of_every_set_of_neighbours),
        cmocka_unit_test(more_than_one_action_may_bring_down_comes_down_soon_after),
        cmocka_unit_test(a_wrong_rule_is_refused_with_its_line),
        cmocka_unit_test(a_hosts_own_wheat_and_farmland_do_without_the_defaults_rules),
        cmocka_unit_test(a_regeneration_cuts_no_bed_in_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
