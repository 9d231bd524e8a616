#include "tests/unit/play/rig.h"

static Vector feet_of(const Actor *actor) {
    return actor->session->player->entity.motion.feet;
}

TEST(an_action_needs_reach_and_then_sight) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "fill 2 4 -3 2 8 3 glass");
    rig_do(rig, "fill 3 4 0 9 4 0 stone");
    assert_string_equal(actor_dig(ada, AT(9, 4, 0)), "out_of_reach");
    assert_string_equal(actor_dig(ada, AT(INT32_MAX, 4, INT32_MIN)), "out_of_reach");
    assert_string_equal(actor_dig(ada, AT(3, 4, 0)), "not_visible");
    assert_int_equal(ada->verdict.block, block_id("stone"));
    assert_string_equal(actor_dig(ada, AT(0, 2, 0)), "not_visible");
    assert_string_equal(actor_dig(ada, AT(0, 5, 2)), "not_visible");
    assert_string_equal(actor_place(ada, AT(3, 5, 0), "dirt"), "not_visible");
    assert_string_equal(actor_place(ada, AT(-2, 6, 0), "dirt"), "not_visible");
    assert_string_equal(rig_block(rig, AT(2, 5, 0)), "glass");
    assert_string_equal(actor_dig(ada, AT(2, 5, 0)), "");
    assert_string_equal(actor_block(ada, AT(2, 5, 0)), "air");
    rig_finish(rig);
}

TEST(the_named_face_must_be_the_one_that_the_ray_hits) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    HamletAim aim = {.yaw = 90, .pitch = -45};
    assert_true(hamlet_aim_along(ada->client, &aim));
    aim.face = HAMLET_DOWN;
    assert_string_equal(actor_await(ada, hamlet_dig(ada->client, &aim)), "not_visible");
    rig_finish(rig);
}

TEST(a_block_goes_only_where_there_is_room) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    actor_stand(bo, AT(-2, 4, 0));
    rig_do(rig, "setblock 0 4 2 tall_grass");
    rig_do(rig, "setblock 0 4 -2 water");
    assert_string_equal(actor_place(ada, AT(1, 3, 0), "planks"), "occupied");
    assert_string_equal(actor_place(ada, AT(0, 4, 0), "planks"), "occupied");
    assert_string_equal(actor_place(ada, AT(-2, 4, 0), "planks"), "occupied");
    assert_string_equal(actor_place(ada, AT(-2, 4, 0), "torch"), "");
    assert_string_equal(actor_place(ada, AT(2, 4, 0), "coke_oven_wall"), "no_item");
    assert_string_equal(actor_place(ada, AT(0, 4, 2), "log[axis=x]"), "");
    assert_string_equal(actor_place(ada, AT(0, 4, -2), "planks"), "");
    assert_string_equal(actor_block(bo, AT(0, 4, 2)), "log[axis=x]");
    rig_finish(rig);
}

TEST(prediction_is_exact_and_others_see_the_walker) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    rig_do(rig, "fill -8 4 -9 -8 4 9 stone");
    for (int step = 0; step < 120; step++) {
        hamlet_step(ada->client, HAMLET_FORWARD | HAMLET_JUMP, 265, 0);
        rig_ticks(rig, 1);
    }
    assert_true(feet_of(ada).axis[AXIS_X] < -20 * UNIT);
    assert_int_equal(ada->client->prediction.corrections, 0);
    HamletEntity seen;
    assert_int_equal(hamlet_entities(bo->client, &seen, 1), 1);
    assert_string_equal(seen.name, "ada");
    assert_float_equal(seen.feet[0], (float)feet_of(ada).axis[AXIS_X] / UNIT, 0.02);
    assert_float_equal(seen.yaw, 265, 0.01);
    rig_finish(rig);
}

TEST(more_inputs_than_ticks_gain_nothing) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    for (int tick = 0; tick < 100; tick++) {
        for (int i = 0; i < 10; i++) {
            hamlet_step(ada->client, HAMLET_FORWARD, 90, 0);
        }
        rig_ticks(rig, 1);
    }
    assert_in_range(feet_of(ada).axis[AXIS_X], 99 * WALK_SPEED, 141 * WALK_SPEED);
    rig_finish(rig);
}

TEST(neither_silence_nor_a_trickle_of_inputs_holds_a_player_up) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *silent = rig_join(rig, "ada"), *slow = rig_join(rig, "bo");
    actor_stand(silent, AT(0, 30, 0));
    actor_stand(slow, AT(0, 30, 0));
    for (int i = 0; i < 5; i++) {
        hamlet_step(slow->client, 0, 0, 0);
        rig_ticks(rig, 15);
    }
    assert_int_equal(feet_of(silent).axis[AXIS_Y], 4 * UNIT);
    assert_int_equal(feet_of(slow).axis[AXIS_Y], 4 * UNIT);
    assert_int_equal(silent->client->prediction.motion.feet.axis[AXIS_Y], 4 * UNIT);
    rig_finish(rig);
}

TEST(an_action_is_judged_from_where_its_input_left_the_player) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_ticks(rig, 25);
    hamlet_step(ada->client, HAMLET_FORWARD, 90, 0);
    HamletAim aim = {-5, 3, 0, HAMLET_UP};
    assert_true(hamlet_aim_at(ada->client, &aim, false));
    int64_t request = hamlet_dig(ada->client, &aim);
    for (int i = 0; i < 15; i++) {
        hamlet_step(ada->client, HAMLET_FORWARD, 90, 0);
    }
    assert_string_equal(actor_await(ada, request), "");
    assert_string_equal(actor_dig(ada, AT(-5, 3, 1)), "out_of_reach");
    rig_finish(rig);
}

TEST(nobody_is_put_inside_blocks_or_past_the_edge) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    assert_int_equal(feet_of(ada).axis[AXIS_Y], 4 * UNIT);
    rig_do(rig, "fill 900 4 900 900 9 900 stone");
    actor_stand(ada, AT(900, 1, 900));
    assert_int_equal(feet_of(ada).axis[AXIS_Y], 10 * UNIT);
    rig_do(rig, "tp ada 30000000 4 -30000000");
    actor_sync(ada);
    assert_string_equal(actor_place(ada, AT(WORLD_EDGE - 1, 4, 2 - WORLD_EDGE), "planks"), "");
    assert_string_equal(actor_place(ada, AT(WORLD_EDGE, 4, 2 - WORLD_EDGE), "planks"),
                        "out_of_reach");
    rig_restart(rig);
    ada = rig_join(rig, "ada");
    assert_string_equal(actor_block(ada, AT(WORLD_EDGE - 1, 4, 2 - WORLD_EDGE)), "planks");
    rig_finish(rig);
}

static const char *greeting(Rig *rig, const char *name, const char *key) {
    return actor_await(rig_connect(rig, name, key), HAMLET_JOIN_REQUEST);
}

TEST(a_name_belongs_to_its_first_key) {
    Rig *rig = rig_start(FLAT "--max-players 2", NULL);
    rig_join(rig, "ada");
    rig_restart(rig);
    assert_string_equal(greeting(rig, "ADA", "another"), "name_taken");
    assert_string_equal(greeting(rig, "eve", "ada"), "wrong_name");
    Actor *ghost = rig_join(rig, "ada");
    rig_join(rig, "bo");
    assert_string_equal(greeting(rig, "cy", "cy"), "server_full");
    assert_string_equal(greeting(rig, "Ada", "ada"), "");
    assert_string_equal(hamlet_error(ghost->client), "replaced");
    assert_int_equal(players_online(rig->sim)->count, 2);
    rig_finish(rig);
}

TEST(floods_of_chat_and_of_requests_are_refused) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    int said = 0;
    while (!actor_await(ada, hamlet_say(ada->client, "hello"))[0]) {
        assert_true(++said < 30);
    }
    assert_string_equal(ada->verdict.name, "too_fast");
    assert_true(said >= 20);
    for (int i = 0; i <= REQUESTS_WAITING_MAX; i++) {
        hamlet_sync(ada->client);
    }
    rig_ticks(rig, 1);
    assert_string_equal(hamlet_error(ada->client), "too_fast");
    assert_string_equal(actor_dig(bo, AT(1, 3, 1)), "");
    rig_finish(rig);
}

TEST(steps_and_requests_do_not_wait_for_a_tick_but_commands_syncs_and_a_fifth_request_do) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_ticks(rig, 1);
    uint64_t tick = rig->sim->tick;
    hamlet_step(ada->client, HAMLET_FORWARD, 90, 0);
    HamletAim aim = {3, 3, 0, HAMLET_ANY_FACE};
    assert_true(hamlet_aim_at(ada->client, &aim, false));
    int64_t dig = hamlet_dig(ada->client, &aim);
    for (int i = 0; i < REQUESTS_PER_TICK; i++) {
        hamlet_select(ada->client, i);
    }
    rig_settle(rig);
    assert_true(rig->sim->tick == tick && feet_of(ada).axis[AXIS_X] > UNIT / 2);
    assert_int_equal(ada->saved, dig);
    assert_int_equal(rig_stored_block(rig, AT(3, 3, 0)), BLOCK_AIR);
    assert_int_equal(ada->verdict.request, dig + REQUESTS_PER_TICK - 1);
    assert_int_equal(ada->client->belongings.selected, REQUESTS_PER_TICK - 2);

    rig_ticks(rig, 1);
    int64_t command = hamlet_say(ada->client, "/help");
    rig_settle(rig);
    assert_int_equal(ada->verdict.request, command - 1);
    assert_string_equal(actor_await(ada, command), "");
    hamlet_sync(ada->client);
    rig_settle(rig);
    assert_int_equal(ada->verdict.request, command);
    rig_finish(rig);
}

TEST(a_burst_of_first_inputs_leaves_no_queue_behind) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    for (int i = 0; i < TICKS_PER_SECOND; i++) {
        hamlet_step(ada->client, HAMLET_FORWARD, 90, 0);
    }
    rig_settle(rig);
    assert_int_equal(ada->session->player->last_input, TICKS_PER_SECOND);
    rig_finish(rig);
}

TEST(the_whole_of_the_largest_guide_can_be_read_and_no_name_is_cut) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    int64_t last = 0;
    for (int asked = 0; asked < RECIPES_MAX; asked++) {
        last = hamlet_ask(ada->client, "recipe", "stick");
        rig_ticks(rig, asked % REQUESTS_PER_TICK == 0);
    }
    assert_string_equal(actor_await(ada, last), "");
    char name[sizeof(ShortText) + 1] = "";
    memset(name, 'a', sizeof name - 1);
    assert_int_equal(hamlet_ask(ada->client, "recipe", name), 0);
    assert_int_equal(hamlet_craft(ada->client, name, 1), 0);
    rig_finish(rig);
}

TEST(a_client_gets_a_chunk_as_plain_ids) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "setblock -3 70 5 glass");
    actor_sync(ada);
    static uint16_t ids[CHUNK_CELLS];
    assert_true(hamlet_chunk_blocks(ada->client, -1, 0, ids));
    assert_string_equal(hamlet_block_name(ada->client, ids[(70 * 16 + 5) * 16 + 13]), "glass");
    assert_string_equal(hamlet_block_name(ada->client, ids[0]), "bedrock");
    assert_false(hamlet_chunk_blocks(ada->client, 9, 0, ids));
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_action_needs_reach_and_then_sight),
        cmocka_unit_test(the_named_face_must_be_the_one_that_the_ray_hits),
        cmocka_unit_test(a_block_goes_only_where_there_is_room),
        cmocka_unit_test(prediction_is_exact_and_others_see_the_walker),
        cmocka_unit_test(more_inputs_than_ticks_gain_nothing),
        cmocka_unit_test(neither_silence_nor_a_trickle_of_inputs_holds_a_player_up),
        cmocka_unit_test(an_action_is_judged_from_where_its_input_left_the_player),
        cmocka_unit_test(nobody_is_put_inside_blocks_or_past_the_edge),
        cmocka_unit_test(a_name_belongs_to_its_first_key),
        cmocka_unit_test(floods_of_chat_and_of_requests_are_refused),
        cmocka_unit_test(
            steps_and_requests_do_not_wait_for_a_tick_but_commands_syncs_and_a_fifth_request_do),
        cmocka_unit_test(a_burst_of_first_inputs_leaves_no_queue_behind),
        cmocka_unit_test(the_whole_of_the_largest_guide_can_be_read_and_no_name_is_cut),
        cmocka_unit_test(a_client_gets_a_chunk_as_plain_ids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
