/* The hammer on single blocks, and in a sneaking player's hand. */
#include "tests/unit/blocks/land.h"

static const char *sneak_and_strike(Actor *actor, BlockPos block, Face face) {
    HamletAim aim = {XYZ(block), (int32_t)face};
    hamlet_aim_at(actor->client, &aim, false);
    return actor_await(actor, hamlet_hammer_sneaking(actor->client, &aim));
}

TEST(sneaking_turns_the_other_way_and_logs_turn_too) {
    static const char *const turns[][3] = {
        {"furnace[facing=north]", "furnace[facing=east]", "furnace[facing=west]"},
        {"log[axis=y]", "log[axis=x]", "log[axis=z]"}};
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        rig_do(rig, "setblock 3 4 0 %s", turns[i][0]);
        assert_done(actor_hammer(ada, AT(3, 4, 0), FACE_WEST));
        assert_block(rig, 3, 4, 0, turns[i][1]);
        assert_done(sneak_and_strike(ada, AT(3, 4, 0), FACE_WEST));
        assert_done(sneak_and_strike(ada, AT(3, 4, 0), FACE_WEST));
        assert_block(rig, 3, 4, 0, turns[i][2]);
    }
    rig_finish(rig);
}

TEST(what_is_fixed_or_would_lose_its_wall_does_not_turn) {
    static const char *const blocks[] = {"statue", "bed", "fence", "ladder[facing=west]"};
    Rig *rig = rig_start(FLAT, "blocks/mine.yaml",
                         "statue: {tags: [fixed], states: {facing: [north, east]}}", NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "setblock 4 4 0 stone");
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        rig_do(rig, "setblock 3 4 0 %s", blocks[i]);
        assert_string_equal(actor_hammer(ada, AT(3, 4, 0), FACE_WEST), "no_match");
        assert_contains(ada->verdict.text, "cannot be turned");
    }
    rig_do(rig, "setblock 3 4 -1 stone");
    assert_done(actor_hammer(ada, AT(3, 4, 0), FACE_WEST));
    assert_block(rig, 3, 4, 0, "ladder[facing=south]");
    rig_finish(rig);
}

TEST(a_hoppers_shut_side_passes_nothing_until_it_is_opened_or_rolled_back) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada"), *eve = rig_join(rig, "eve");
    rig_do(rig, "setblock 3 3 0 chest");
    rig_do(rig, "setblock 3 4 0 hopper");
    actor_give(eve, "hammer", 1);
    assert_done(sneak_and_strike(eve, AT(3, 4, 0), FACE_UP));
    assert_string_equal(eve->verdict.detail, "down shut");
    actor_give(ada, "coal", 2);
    assert_done(actor_use(ada, AT(3, 4, 0)));
    assert_done(actor_put(ada, "coal", 2));
    rig_restart(rig);
    rig_join(rig, "ada");
    rig_ticks(rig, 40);
    assert_contains(rig_ask(rig, "contents 3 4 0"), "\"coal\":2");
    assert_contains(rig_ask(rig, "contents 3 4 0"), "\"shut\":[\"down\"]");
    assert_contains(rig_ask(rig, "rollback eve 1h preview"), "\"machines\":1");
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"machines\":1");
    rig_ticks(rig, 60);
    assert_contains(rig_ask(rig, "contents 3 3 0"), "\"coal\":2");
    rig_do(rig, "undo");
    assert_contains(rig_ask(rig, "contents 3 4 0"), "\"shut\":[\"down\"]");
    rig_finish(rig);
}

static const char pipe_file[] =
    "trigger: [0, 0, 0]\nmaster: [0, 0, 0]\nkey: {H: hay, C: chest}\nlayers: [\"HCH\"]\n"
    "ports: [{at: [2, 0, 0], face: east, mode: input}]\n";

TEST(sneaking_switches_the_port_across_and_a_rollback_takes_back_port_and_machine) {
    Rig *rig = rig_start(SURVIVAL, "multiblocks/pipe.yaml", pipe_file, NULL);
    Actor *ada = rig_join(rig, "ada"), *eve = rig_join(rig, "eve");
    rig_do(rig, "fill 2 4 -3 4 4 -3 hay");
    rig_do(rig, "setblock 3 4 -3 chest");
    actor_give(ada, "gold_ingot", 5);
    assert_done(actor_use(ada, AT(3, 4, -3)));
    assert_done(actor_put(ada, "gold_ingot", 5));
    actor_give(eve, "hammer", 1);
    assert_done(actor_hammer(eve, AT(2, 4, -3), FACE_SOUTH));
    assert_string_equal(actor_hammer(eve, AT(2, 4, -3), FACE_WEST), "no_match");
    assert_done(sneak_and_strike(eve, AT(2, 4, -3), FACE_WEST));
    assert_string_equal(eve->verdict.detail, "output");
    actor_stand(eve, AT(2, 4, -2));
    rig_ticks(rig, 20);
    assert_int_equal(actor_count(eve, "gold_ingot"), 5);

    assert_contains(rig_ask(rig, "rollback eve 1h preview"), "\"machines\":2");
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"machines\":2");
    assert_contains(rig_ask(rig, "machine 2 4 -3"), "no_machine");
    assert_contains(rig_ask(rig, "contents 3 4 -3"), "\"gold_ingot\":5");
    actor_sync(eve);
    assert_int_equal(actor_count(eve, "gold_ingot"), 0);
    rig_do(rig, "undo");
    actor_stand(eve, AT(0, 4, 0));
    assert_done(sneak_and_strike(eve, AT(2, 4, -3), FACE_WEST));
    assert_string_equal(eve->verdict.detail, "input");
    assert_int_equal(actor_count(eve, "gold_ingot"), 5);
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sneaking_turns_the_other_way_and_logs_turn_too),
        cmocka_unit_test(what_is_fixed_or_would_lose_its_wall_does_not_turn),
        cmocka_unit_test(a_hoppers_shut_side_passes_nothing_until_it_is_opened_or_rolled_back),
        cmocka_unit_test(
            sneaking_switches_the_port_across_and_a_rollback_takes_back_port_and_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
