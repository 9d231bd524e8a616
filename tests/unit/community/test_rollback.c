/* The commonest kinds of grief, each rolled back. */
#include "server/game/machines/ownership.h"
#include "server/game/rollback/rollback.h"
#include "tests/unit/play/building.h"

static const BlockPos chest = {3, 5, 0};

/* Ada's chest has nine gold, since long ago. */
static Rig *start(const char *flags, Actor **ada, Actor **eve) {
    Rig *rig = rig_start(flags, NULL);
    *ada = rig_join(rig, "ada");
    *eve = rig_join(rig, "eve");
    actor_stand(*ada, AT(0, 4, -2));
    rig_do(rig, "setblock 4 5 0 stone");
    actor_give(*ada, "chest", 1);
    assert_done(actor_place(*ada, chest, "chest"));
    actor_give(*ada, "gold_ingot", 9);
    assert_done(actor_use(*ada, chest));
    assert_done(actor_put(*ada, "gold_ingot", 0));
    rig->sim->now = 100000;
    return rig;
}

static void rob(Actor *eve) {
    assert_done(actor_use(eve, chest));
    assert_done(actor_take(eve, "gold_ingot", 0));
}

static void assert_gold_is_back(Rig *rig) {
    assert_contains(rig_ask(rig, "contents 3 5 0"), "\"gold_ingot\":9");
    assert_null(strstr(rig_ask(rig, "player eve"), "gold"));
}

TEST(goods_are_followed_into_a_stash_outside_the_place) {
    Actor *ada, *eve;
    Rig *rig = start(SURVIVAL, &ada, &eve);
    rob(eve);
    actor_give(ada, "dirt", 1);
    assert_done(actor_put(ada, "dirt", 1));
    rig_do(rig, "setblock 502 4 0 chest");
    actor_stand(eve, AT(500, 4, 0));
    assert_done(actor_use(eve, AT(502, 4, 0)));
    assert_done(actor_put(eve, "gold_ingot", 6));
    assert_done(actor_drop(eve, "gold_ingot", 3));
    rig_restart(rig);
    rig->sim->now = 100000;
    const char *reply = rig_ask(rig, "rollback eve 1h 0 0 10");
    assert_contains(reply, "\"created\":{}");
    assert_contains(reply, "\"followed\":{\"gold_ingot\":9}");
    assert_gold_is_back(rig);
    assert_contains(rig_ask(rig, "contents 502 4 0"), "\"items\":{}");
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"items\":0");
    assert_gold_is_back(rig);
    rig_finish(rig);
}

TEST(a_hopper_that_was_placed_long_before_is_a_theft_too) {
    Actor *ada, *eve;
    Rig *rig = start(SURVIVAL, &ada, &eve);
    assert_done(actor_take(ada, "gold_ingot", 0));
    rig->sim->now = 50;
    actor_give(eve, "chest", 1);
    assert_done(actor_place(eve, AT(3, 4, 1), "chest"));
    actor_give(eve, "hopper", 1);
    assert_done(actor_place(eve, AT(3, 4, 0), "hopper[facing=south]"));
    assert_done(actor_put(ada, "gold_ingot", 0));
    rig->sim->now = 100000;
    rig_ticks(rig, 6 * TICKS_PER_SECOND);
    assert_contains(rig_ask(rig, "contents 3 4 1"), "\"gold_ingot\":9");
    rig_restart(rig);
    rig->sim->now = 100000;
    assert_contains(rig_ask(rig, "history 3 5 0"), "\"player\":\"eve\"");
    assert_contains(rig_ask(rig, "rollback eve 30d"), "\"created\":{}");
    assert_gold_is_back(rig);
    rig_do(rig, "undo");
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"created\":{}");
    assert_gold_is_back(rig);
    assert_contains(rig_ask(rig, "contents 3 4 1"), "\"items\":{}");
    assert_contains(rig_ask(rig, "getblock 3 4 0"), "hopper");
    rig_finish(rig);
}

TEST(what_others_put_through_the_griefers_hopper_is_not_handed_to_the_griefer) {
    Actor *ada, *eve;
    Rig *rig = start(SURVIVAL, &ada, &eve);
    actor_give(eve, "hopper", 1);
    assert_done(actor_place(eve, AT(2, 5, 0), "hopper[facing=east]"));
    actor_give(ada, "iron_ingot", 2);
    assert_done(actor_use(ada, AT(2, 5, 0)));
    assert_done(actor_put(ada, "iron_ingot", 0));
    rig_ticks(rig, 3 * TICKS_PER_SECOND);
    assert_contains(rig_ask(rig, "contents 3 5 0"), "\"iron_ingot\":2");
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"returned\":{\"hopper\":1}");
    rig_do(rig, "undo");
    rig_ticks(rig, 3 * TICKS_PER_SECOND);
    rig_do(rig, "setblock 2 5 0 air"); /* nor once the hopper is gone */
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"returned\":{}");
    rig_finish(rig);
}

TEST(junk_is_followed_through_the_victims_hopper) {
    Actor *ada, *eve;
    Rig *rig = start(SURVIVAL, &ada, &eve);
    actor_give(ada, "hopper", 1);
    assert_done(actor_place(ada, AT(2, 5, 0), "hopper[facing=east]"));
    actor_give(eve, "dirt", 2);
    assert_done(actor_use(eve, AT(2, 5, 0)));
    assert_done(actor_put(eve, "dirt", 0));
    rig_ticks(rig, 3 * TICKS_PER_SECOND);
    assert_contains(rig_ask(rig, "contents 3 5 0"), "\"dirt\":2");
    rig_do(rig, "rollback eve 1h");
    assert_contains(rig_ask(rig, "contents 3 5 0"), "\"items\":{\"gold_ingot\":9}");
    rig_finish(rig);
}

TEST(what_was_made_of_the_goods_is_taken_for_them) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *eve = rig_join(rig, "eve");
    rig_do(rig, "setblock 2 4 0 log");
    actor_sync(eve);
    assert_done(actor_dig(eve, AT(2, 4, 0)));
    assert_done(actor_craft(eve, "planks", 1));
    actor_hold(eve, "planks");
    assert_done(actor_place(eve, AT(0, 4, 2), "planks"));
    assert_contains(rig_ask(rig, "rollback eve 1h"),
                    "\"taken_back\":{\"planks\":3},\"created\":{}");
    assert_contains(rig_ask(rig, "player eve"), "\"items\":{}");
    rig_do(rig, "undo");
    assert_contains(rig_ask(rig, "player eve"), "\"items\":{\"planks\":3}");
    rig_finish(rig);
}

TEST(goods_are_found_after_several_crafts_and_in_a_stash) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *eve = rig_join(rig, "eve");
    rig_do(rig, "setblock 2 4 0 log");
    actor_give(eve, "chest", 1);
    assert_done(actor_dig(eve, AT(2, 4, 0)));
    assert_done(actor_craft(eve, "planks", 1));
    assert_done(actor_craft(eve, "stick", 2));
    actor_hold(eve, "chest");
    assert_done(actor_place(eve, AT(-3, 4, 0), "chest"));
    assert_done(actor_use(eve, AT(-3, 4, 0)));
    assert_done(actor_put(eve, "stick", 0));
    assert_contains(rig_ask(rig, "rollback eve 1h 2 0 1"), "\"created\":{}");
    assert_contains(rig_ask(rig, "contents -3 4 0"), "\"items\":{}");
    assert_contains(rig_ask(rig, "player eve"), "\"items\":{}");
    rig_do(rig, "undo");
    assert_contains(rig_ask(rig, "contents -3 4 0"), "\"items\":{\"stick\":8}");
    rig_finish(rig);
}

TEST(what_was_smelted_of_the_goods_is_not_left_lying) {
    Actor *ada, *eve;
    Rig *rig = start(SURVIVAL, &ada, &eve);
    actor_give(ada, "iron_ore", 1);
    assert_done(actor_put(ada, "iron_ore", 0));
    assert_done(actor_use(eve, chest));
    assert_done(actor_take(eve, "iron_ore", 0));
    actor_give(eve, "coal", 1);
    actor_give(eve, "furnace", 1);
    assert_done(actor_place(eve, AT(-3, 4, 0), "furnace"));
    assert_done(actor_use(eve, AT(-3, 4, 0)));
    assert_done(actor_put(eve, "iron_ore", 0));
    assert_done(actor_fuel(eve, "coal", 0));
    rig_ticks(rig, 11 * TICKS_PER_SECOND);
    const char *reply = rig_ask(rig, "rollback eve 1h");
    assert_contains(reply, "\"created\":{}");
    assert_contains(reply, "\"followed\":{\"iron_ingot\":1}");
    assert_contains(reply, "\"left_on_ground\":[]");
    rig_finish(rig);
}

TEST(what_an_undo_could_not_take_away_is_not_restored_twice) {
    Actor *ada, *eve;
    Rig *rig = start(SURVIVAL, &ada, &eve);
    rob(eve);
    rig_do(rig, "rollback eve 1h");
    assert_done(actor_use(ada, chest));
    assert_done(actor_take(ada, "gold_ingot", 6));
    assert_contains(rig_ask(rig, "undo"), "\"picked_up_by_others\":{\"gold_ingot\":6}");
    assert_contains(rig_ask(rig, "player eve"), "\"gold_ingot\":3");
    rig_restart(rig);
    rig->sim->now = 100000;
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"created\":{}");
    assert_contains(rig_ask(rig, "contents 3 5 0"), "\"gold_ingot\":3");
    rig_finish(rig);
}

TEST(a_block_that_an_undo_left_alone_is_not_restored_twice) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada"), *eve = rig_join(rig, "eve");
    rig_do(rig, "setblock 2 4 0 torch");
    actor_sync(eve);
    assert_done(actor_dig(eve, AT(2, 4, 0)));
    rig_do(rig, "rollback eve 1h");
    actor_sync(ada);
    assert_done(actor_dig(ada, AT(2, 4, 0)));
    assert_contains(rig_ask(rig, "undo"), "\"left_alone\":1");
    const char *reply = rig_ask(rig, "rollback eve 1h");
    assert_contains(reply, "\"created\":{}");
    assert_contains(reply, "\"left_on_ground\":[]");
    rig_finish(rig);
}

TEST(what_was_made_anew_is_not_handed_to_the_thief_later) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *eve = rig_join(rig, "eve");
    rig_do(rig, "setblock 2 4 0 planks");
    actor_sync(eve);
    assert_done(actor_dig(eve, AT(2, 4, 0)));
    actor_hold(eve, "planks");
    assert_done(actor_place(eve, AT(-3, 4, 0), "planks"));
    assert_contains(rig_ask(rig, "rollback eve 1h 2 0 1"), "\"created\":{\"planks\":1}");
    for (int round = 0; round < 2; round++) {
        assert_contains(rig_ask(rig, "rollback eve 1h"), "\"made_good\":{\"planks\":1}");
        assert_contains(rig_ask(rig, "player eve"), "\"items\":{}");
        assert_contains(rig_ask(rig, "undo"), "\"created\":{}");
    }
    rig_finish(rig);
}

TEST(a_thief_can_be_rolled_back_before_the_accomplice) {
    for (int breaks_it = 0; breaks_it < 2; breaks_it++) {
        Actor *ada, *eve;
        Rig *rig = start(SURVIVAL, &ada, &eve);
        Actor *mal = rig_join(rig, "mal");
        actor_stand(mal, AT(-9, 4, 0));
        if (breaks_it) {
            assert_done(actor_dig(eve, chest));
            actor_stand(mal, AT(3, 4, 1));
        } else {
            rob(eve);
            assert_done(actor_drop(eve, "gold_ingot", 9));
            actor_stand(eve, AT(0, 4, 9));
            actor_stand(mal, AT(0, 4, 0));
        }
        rig_ticks(rig, 2 * TICKS_PER_SECOND);
        assert_int_equal(actor_count(mal, "gold_ingot"), 9);
        rig_do(rig, "rollback eve 1h");
        const char *reply = rig_ask(rig, "rollback mal 1h");
        assert_contains(reply, "\"taken_back\":{\"gold_ingot\":9}");
        assert_contains(reply, "\"left_on_ground\":[]");
        assert_gold_is_back(rig);
        rig_finish(rig);
    }
}

TEST(what_the_victim_has_fetched_back_is_not_made_again) {
    Actor *ada, *eve;
    Rig *rig = start(SURVIVAL, &ada, &eve);
    rob(eve);
    actor_give(eve, "chest", 1);
    assert_done(actor_place(eve, AT(-3, 4, 0), "chest"));
    assert_done(actor_use(eve, AT(-3, 4, 0)));
    assert_done(actor_put(eve, "gold_ingot", 0));
    rig_do(rig, "give eve gold_ingot 2");
    actor_sync(ada);
    assert_done(actor_use(ada, AT(-3, 4, 0)));
    assert_done(actor_take(ada, "gold_ingot", 5));
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"created\":{}");
    assert_contains(rig_ask(rig, "contents 3 5 0"), "\"gold_ingot\":4");
    assert_contains(rig_ask(rig, "player eve"), "\"gold_ingot\":2");
    rig_finish(rig);
}

TEST(the_reply_says_what_was_left_on_the_ground) {
    Actor *ada, *eve;
    Rig *rig = start(SURVIVAL, &ada, &eve);
    rob(eve);
    assert_done(actor_dig(ada, chest));
    assert_contains(rig_ask(rig, "rollback eve 1h"),
                    "\"left_on_ground\":[{\"item\":\"gold_ingot\",\"count\":9,\"at\":[3,0]}]");
    rig_finish(rig);
}

TEST(what_the_victim_has_picked_up_is_not_made_again) {
    Actor *ada, *eve;
    Rig *rig = start(SURVIVAL, &ada, &eve);
    assert_done(actor_dig(eve, chest));
    actor_stand(ada, AT(3, 4, 1));
    assert_int_equal(actor_count(ada, "gold_ingot"), 9);
    const char *reply = rig_ask(rig, "rollback eve 1h");
    assert_contains(reply, "\"created\":{}");
    assert_contains(reply, "\"picked_up_by_others\":{\"gold_ingot\":9}");
    assert_contains(rig_ask(rig, "contents 3 5 0"), "\"items\":{}");
    rig_finish(rig);
}

TEST(a_flood_goes_with_its_cause_and_the_flowers_come_back) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *eve = rig_join(rig, "eve");
    rig_do(rig, "fill 5 4 -2 8 4 3 red_flower");
    assert_done(actor_place(eve, AT(3, 4, 0), "water"));
    assert_done(actor_place(eve, AT(3, 4, 2), "water"));
    rig_ticks(rig, 20); /* it is still spreading */
    assert_contains(rig_block(rig, AT(5, 4, 0)), "water");
    rig_do(rig, "rollback eve 1h");
    rig_ticks(rig, 100);
    assert_contains(rig_ask(rig, "fill 5 4 -2 8 4 3 red_flower"), "\"changed\":0");
    assert_contains(rig_ask(rig, "fill -6 4 -9 4 4 10 air"), "\"changed\":0");
    rig_finish(rig);
}

TEST(a_broken_machine_comes_back_formed_and_filled) {
    static const Site oven = {"coke_oven", {8, 5, 8}, FACE_SOUTH};
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *eve = rig_join(rig, "eve");
    site_form(ada, oven);
    actor_give(ada, "coal", 7);
    assert_done(actor_use(ada, oven.trigger));
    assert_done(actor_put(ada, "coal", 0));
    actor_stand(ada, AT(20, 4, 20));
    site_approach(eve, oven);
    assert_done(actor_dig(eve, oven.trigger));
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"created\":{}");
    assert_contains(rig_ask(rig, "machine 8 5 8"), "\"inert\":false");
    assert_contains(rig_ask(rig, "contents 8 5 8"), "\"coal\":7");
    rig_finish(rig);
}

TEST(a_gang_comes_off_by_place_and_a_moderator_spares_the_staff) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *eve = rig_join(rig, "eve"), *mal = rig_join(rig, "mal"), *mod = rig_join(rig, "mod");
    rig_do(rig, "role mod moderator");
    assert_done(actor_dig(eve, AT(2, 3, 0)));
    assert_done(actor_place(mal, AT(2, 3, 0), "sand"));
    assert_done(actor_place(mal, AT(-3, 4, 0), "sand"));
    assert_done(actor_place(mod, AT(2, 4, 2), "glass"));
    assert_done(actor_await(mod, hamlet_say(mod->client, "/rollback 1h 2 0 2")));
    assert_string_equal(rig_block(rig, AT(2, 3, 0)), "grass");
    assert_string_equal(rig_block(rig, AT(-3, 4, 0)), "sand");
    assert_string_equal(rig_block(rig, AT(2, 4, 2)), "glass");
    rig_do(rig, "rollback 1h 2 0 2");
    assert_string_equal(rig_block(rig, AT(2, 4, 2)), "air");
    assert_string_equal(actor_await(mod, hamlet_say(mod->client, "/undo")), "not_allowed");
    rig_finish(rig);
}

TEST(swinging_a_door_adds_few_rows_and_is_taken_back) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *eve = rig_join(rig, "eve");
    assert_done(actor_place(ada, AT(2, 4, 0), "door"));
    for (int swing = 0; swing < 21; swing++) {
        actor_sync(eve);
        assert_done(actor_use(eve, AT(2, 4, 0)));
    }
    json_t *history = json_loads(rig_ask(rig, "history 2 4 0"), 0, NULL);
    assert_in_range(json_array_size(json_object_get(history, "changes")), 2, 3);
    json_decref(history);
    rig_do(rig, "rollback eve 1h");
    assert_contains(rig_block(rig, AT(2, 5, 0)), "open=false");
    rig_finish(rig);
}

TEST(a_cancelled_rollback_is_settled_and_the_next_does_the_rest) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *eve = rig_join(rig, "eve");
    rig_do(rig, "fill 2 4 -1 2 4 1 torch");
    actor_sync(eve);
    for (int z = -1; z <= 1; z++) {
        assert_done(actor_dig(eve, AT(2, 4, z)));
    }
    assert_contains(rig_ask(rig, "cancel"), "nothing_to_cancel");
    rollback_begin(rig->sim, (RollbackScope){1}, false);
    for (int64_t allowance = 1; allowance > 0; rig_settle(rig)) {
        assert_null(rollback_advance(rig->sim, &allowance));
    }
    assert_string_equal(actor_dig(eve, AT(0, 3, 2)), "busy");
    rig_do(rig, "cancel");
    char *reply = reply_text(rollback_advance(rig->sim, &(int64_t){1000}));
    assert_contains(reply, "\"taken_back\":{\"torch\":1}");
    assert_contains(reply, "\"cancelled\":true");
    free(reply);
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"taken_back\":{\"torch\":2}");
    rig_finish(rig);
}

TEST(loot_that_was_passed_on_is_not_doubled_in_any_order_or_radius) {
    static const char *const orders[][2] = {
        {"eve 1h 3 0 5", "mal 1h"}, {"mal 1h", "eve 1h"}, {"mal 1h", "eve 1h 3 0 5"}};
    for (size_t i = 0; i < 2 * COUNT_OF(orders); i++) {
        Actor *ada, *eve;
        Rig *rig = start(SURVIVAL, &ada, &eve);
        Actor *mal = rig_join(rig, "mal");
        rob(eve);
        actor_stand(eve, AT(40, 4, 0));
        if (i % 2) {
            assert_done(actor_drop(eve, "gold_ingot", 9));
            actor_stand(eve, AT(50, 4, 0));
            actor_stand(mal, AT(40, 4, 0));
            rig_ticks(rig, 2 * TICKS_PER_SECOND);
        } else {
            actor_stand(mal, AT(44, 4, 0));
            actor_give(mal, "chest", 1);
            assert_done(actor_place(mal, AT(42, 4, 0), "chest"));
            assert_done(actor_use(eve, AT(42, 4, 0)));
            assert_done(actor_put(eve, "gold_ingot", 0));
            assert_done(actor_use(mal, AT(42, 4, 0)));
            assert_done(actor_take(mal, "gold_ingot", 0));
        }
        assert_int_equal(actor_count(mal, "gold_ingot"), 9);
        actor_stand(mal, AT(40, 4, 9));
        rig_do(rig, "rollback %s", orders[i / 2][0]);
        rig_do(rig, "rollback %s", orders[i / 2][1]);
        assert_gold_is_back(rig);
        actor_sync(mal);
        assert_int_equal(actor_count(mal, "gold_ingot") + actor_ground_count(mal, "gold_ingot"), 0);
        rig_finish(rig);
    }
}

TEST(a_machine_that_the_griefer_formed_and_another_filled_stays_as_nobodys) {
    const Site kiln = {"alloy_kiln", {8, 5, -8}, FACE_SOUTH};
    Actor *ada, *eve;
    Rig *rig = start(SURVIVAL, &ada, &eve);
    actor_give(eve, "hammer", 1);
    site_form(eve, kiln);
    site_approach(ada, kiln);
    actor_give(ada, "copper_ingot", 1);
    assert_done(actor_use(ada, kiln.trigger));
    assert_done(actor_put(ada, "copper_ingot", 0));
    rig_do(rig, "rollback eve 1h");
    assert_contains(rig_ask(rig, "contents 8 5 -8"), "\"copper_ingot\":1");
    assert_int_equal(container_owner(rig->sim, kiln.trigger), 0);
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(goods_are_followed_into_a_stash_outside_the_place),
        cmocka_unit_test(a_hopper_that_was_placed_long_before_is_a_theft_too),
        cmocka_unit_test(what_others_put_through_the_griefers_hopper_is_not_handed_to_the_griefer),
        cmocka_unit_test(junk_is_followed_through_the_victims_hopper),
        cmocka_unit_test(what_was_made_of_the_goods_is_taken_for_them),
        cmocka_unit_test(goods_are_found_after_several_crafts_and_in_a_stash),
        cmocka_unit_test(what_was_smelted_of_the_goods_is_not_left_lying),
        cmocka_unit_test(what_an_undo_could_not_take_away_is_not_restored_twice),
        cmocka_unit_test(a_block_that_an_undo_left_alone_is_not_restored_twice),
        cmocka_unit_test(what_was_made_anew_is_not_handed_to_the_thief_later),
        cmocka_unit_test(a_thief_can_be_rolled_back_before_the_accomplice),
        cmocka_unit_test(what_the_victim_has_fetched_back_is_not_made_again),
        cmocka_unit_test(the_reply_says_what_was_left_on_the_ground),
        cmocka_unit_test(what_the_victim_has_picked_up_is_not_made_again),
        cmocka_unit_test(a_flood_goes_with_its_cause_and_the_flowers_come_back),
        cmocka_unit_test(a_broken_machine_comes_back_formed_and_filled),
        cmocka_unit_test(a_gang_comes_off_by_place_and_a_moderator_spares_the_staff),
        cmocka_unit_test(swinging_a_door_adds_few_rows_and_is_taken_back),
        cmocka_unit_test(a_cancelled_rollback_is_settled_and_the_next_does_the_rest),
        cmocka_unit_test(loot_that_was_passed_on_is_not_doubled_in_any_order_or_radius),
        cmocka_unit_test(a_machine_that_the_griefer_formed_and_another_filled_stays_as_nobodys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
