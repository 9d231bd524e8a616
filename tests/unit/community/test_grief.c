#include "server/sim/commits.h"
#include "server/world/station_store.h"
#include "tests/unit/play/rig.h"

#define SURVIVAL "--terrain flat --villages false --seed 1 "

static const char *type(Actor *actor, const char *line) {
    return actor_await(actor, hamlet_say(actor->client, line));
}

static const char *open_window(Actor *actor, BlockPos block) {
    HamletAim aim = {XYZ(block), HAMLET_ANY_FACE};
    hamlet_aim_at(actor->client, &aim, false);
    return actor_await(actor, hamlet_use(actor->client, &aim));
}

static const char *move(Actor *actor, int from, int count) {
    return actor_await(actor, hamlet_move(actor->client, from, -1, count));
}

TEST(an_area_covers_digging_placing_containers_and_a_machines_whole_footprint) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *eve = rig_join(rig, "eve");
    actor_stand(ada, AT(-103, 4, 4));
    actor_stand(eve, AT(-97, 4, 4));
    rig_do(rig, "fill -100 4 0 -98 6 2 coke_brick");
    rig_do(rig, "setblock -100 4 6 chest");
    assert_string_equal(open_window(eve, AT(-100, 4, 6)), "");
    assert_string_equal(type(ada, "/area add Home -100 20 -140 -20"), "");
    assert_string_equal(move(eve, INVENTORY_SLOTS, 1), "no_window");
    assert_string_equal(actor_hammer(eve, AT(-99, 5, 2), FACE_SOUTH), "protected");
    assert_string_equal(actor_hammer(ada, AT(-99, 5, 2), FACE_SOUTH), "");
    rig_restart(rig);
    ada = rig_join(rig, "ada");
    eve = rig_join(rig, "eve");
    assert_string_equal(actor_dig(eve, AT(-100, 3, 4)), "protected");
    assert_contains(eve->verdict.text, "the area home, which belongs to ada");
    assert_string_equal(actor_place(eve, AT(-100, 4, 4), "dirt"), "protected");
    assert_string_equal(open_window(eve, AT(-100, 4, 6)), "protected");
    assert_string_equal(actor_dig(eve, AT(-98, 5, 2)), "protected");
    assert_string_equal(open_window(eve, AT(-98, 5, 2)), "protected");
    assert_string_equal(actor_dig(eve, AT(-99, 3, 4)), "");

    assert_string_equal(type(eve, "/area trust home eve"), "not_allowed");
    assert_string_equal(type(eve, "/area remove home"), "not_allowed");
    assert_string_equal(type(eve, "/area add grab -100 0 -90 9"), "taken");
    assert_string_equal(type(eve, "/area add far 500 500 510 510"), "too_far");
    rig_do(rig, "area add base 900 900 910 910 ada");
    assert_string_equal(type(eve, "/area add probe 900 900 910 910"), "too_far");
    assert_string_equal(type(eve, "/area at 905 905"), "too_far");
    assert_string_equal(type(eve, "/area at 2000 905"), "too_far");
    assert_string_equal(type(eve, "/area at -110 0"), "");
    assert_string_equal(type(ada, "/area at 905 905"), "");
    assert_string_equal(type(eve, "/area add vast -99 0 0 9"), "too_large");
    assert_string_equal(type(ada, "/area trust home eve"), "");
    assert_string_equal(open_window(eve, AT(-100, 4, 6)), "");
    assert_string_equal(type(ada, "/area untrust home eve"), "");
    assert_string_equal(open_window(eve, AT(-100, 4, 6)), "protected");
    rig_finish(rig);
}

static Rig *with_a_hopper_at_a_border(void) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "area add fence 3 -9 9 9");
    rig_do(rig, "setblock 2 4 0 hopper[facing=east]");
    rig_do(rig, "setblock 3 4 0 chest");
    rig_do(rig, "give ada dirt 2");
    assert_string_equal(open_window(ada, AT(2, 4, 0)), "");
    assert_string_equal(move(ada, 0, 0), "");
    return rig;
}

TEST(no_item_crosses_the_border_of_an_area_by_itself) {
    Rig *rig = with_a_hopper_at_a_border();
    rig_ticks(rig, 30);
    assert_contains(rig_ask(rig, "contents 3 4 0"), "\"items\":{}");
    rig_do(rig, "area remove fence");
    rig_ticks(rig, 30);
    assert_contains(rig_ask(rig, "contents 3 4 0"), "\"items\":{\"dirt\":2}");
    rig_finish(rig);
}

TEST(hoppers_on_unclaimed_land_rest_while_an_area_is_damaged) {
    Rig *rig = with_a_hopper_at_a_border();
    row_changes_add(commit_rows(rig->sim), "UPDATE rules SET record = x'00'", "");
    rig_restart(rig);
    rig_join(rig, "ada");
    rig_ticks(rig, 30);
    assert_contains(rig_ask(rig, "contents 3 4 0"), "\"items\":{}");
    rig_do(rig, "area add fence 90 90 99 99");
    rig_ticks(rig, 30);
    assert_contains(rig_ask(rig, "contents 3 4 0"), "\"items\":{\"dirt\":2}");
    rig_finish(rig);
}

/* Eve digs two planks, builds with one, robs a chest and breaks it; then Bo fills one of her holes.
 */
static Rig *after_a_raid(void) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *eve = rig_join(rig, "eve"), *bo = rig_join(rig, "bo");
    rig_do(rig, "fill -3 4 -1 -3 4 0 planks");
    rig_do(rig, "setblock 4 4 0 chest");
    rig_do(rig, "give bo gold_ingot 9");
    rig_do(rig, "give bo glass");
    assert_string_equal(open_window(bo, AT(4, 4, 0)), "");
    assert_string_equal(move(bo, 0, 0), "");
    rig->sim->now = 1000;
    assert_string_equal(actor_dig(eve, AT(-3, 4, -1)), "");
    assert_string_equal(actor_dig(eve, AT(-3, 4, 0)), "");
    assert_string_equal(actor_place(eve, AT(0, 4, 3), "planks"), "");
    assert_string_equal(open_window(eve, AT(4, 4, 0)), "");
    assert_string_equal(move(eve, INVENTORY_SLOTS, 4), "");
    assert_string_equal(actor_dig(eve, AT(4, 4, 0)), "");
    actor_stand(bo, AT(-3, 4, 3));
    assert_string_equal(actor_await(eve, hamlet_drop(eve->client, 1, 1)), "");
    hamlet_select(bo->client, 1);
    assert_string_equal(actor_place(bo, AT(-3, 4, 0), "glass"), "");
    rig_restart(rig);
    rig->sim->now = 1100;
    return rig;
}

static void assert_raided(Rig *rig) {
    assert_string_equal(rig_block(rig, AT(-3, 4, -1)), "air");
    assert_string_equal(rig_block(rig, AT(0, 4, 3)), "planks");
    assert_string_equal(rig_block(rig, AT(4, 4, 0)), "air");
    assert_contains(rig_ask(rig, "player eve"), "\"gold_ingot\":3");
}

#define OUTCOME(preview)                                                                           \
    "{\"ok\":true,\"blocks\":3,\"items\":9,\"left_alone\":1,\"preview\":" preview

TEST(a_rollback_restores_blocks_and_contents_and_leaves_later_work_alone) {
    Rig *rig = after_a_raid();
    const char *history = rig_ask(rig, "history -3 4 0");
    assert_contains(
        history, "\"player\":\"bo\",\"did\":\"changed air to glass\",\"undone\":false},{\"time\":"
                 "\"1970-01-01T00:16:40Z\",\"player\":\"eve\",\"did\":\"changed planks to air\"");
    assert_contains(rig_ask(rig, "rollback eve 1m"), "\"blocks\":0");
    assert_contains(rig_ask(rig, "rollback eve 1h -4 -2 1 preview"), "\"blocks\":1");
    assert_contains(rig_ask(rig, "rollback eve 1h preview"), OUTCOME("true"));
    assert_raided(rig);

    assert_contains(
        rig_ask(rig, "rollback eve 1h"),
        OUTCOME(
            "false") ",\"taken_back\":{\"gold_ingot\":3,\"chest\":1,\"planks\":1},\"created\":{}");
    assert_string_equal(rig_block(rig, AT(-3, 4, -1)), "planks");
    assert_string_equal(rig_block(rig, AT(-3, 4, 0)), "glass");
    assert_string_equal(rig_block(rig, AT(0, 4, 3)), "air");
    assert_contains(rig_ask(rig, "contents 4 4 0"), "\"items\":{\"gold_ingot\":9}");
    assert_contains(rig_ask(rig, "player eve"), "\"items\":{}");
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"blocks\":0,\"items\":0");
    rig_finish(rig);
}

TEST(an_undo_gives_back_only_what_was_taken_and_the_rollback_can_be_done_again) {
    Rig *rig = after_a_raid();
    rig_do(rig, "rollback eve 1h");
    rig_restart(rig);
    assert_contains(rig_ask(rig, "undo"),
                    "\"returned\":{\"planks\":1,\"gold_ingot\":3,\"chest\":1}");
    assert_raided(rig);
    assert_contains(rig_ask(rig, "undo"), "nothing_to_undo");
    assert_contains(rig_ask(rig, "rollback eve 1h"), OUTCOME("false"));
    assert_contains(rig_ask(rig, "contents 4 4 0"), "\"items\":{\"gold_ingot\":9}");
    rig_finish(rig);
}

TEST(two_griefers_come_off_in_turn_and_old_history_expires) {
    Rig *rig = rig_start(FLAT "--history-days 1", NULL);
    Actor *eve = rig_join(rig, "eve"), *mal = rig_join(rig, "mal");
    assert_string_equal(actor_dig(eve, AT(2, 3, 0)), "");
    assert_string_equal(actor_place(mal, AT(2, 3, 0), "sand"), "");
    assert_string_equal(actor_dig(mal, AT(2, 3, 0)), "");
    assert_contains(rig_ask(rig, "rollback eve 1d"), "\"blocks\":0,\"items\":0,\"left_alone\":1");
    rig_do(rig, "rollback mal 1d");
    assert_contains(rig_ask(rig, "rollback eve 1d"), "\"blocks\":1");
    assert_string_equal(actor_block(eve, AT(2, 3, 0)), "grass");
    rig_ticks(rig, 11 * TICKS_PER_SECOND);
    rig->sim->now = 86401;
    rig_ticks(rig, 61 * TICKS_PER_SECOND);
    assert_contains(rig_ask(rig, "history 2 3 0"), "\"changes\":[]");
    rig_finish(rig);
}

static void serve_on_day(Rig *rig, int day) {
    rig->sim->now = (int64_t)day * DAY_SECONDS + 100;
    rig_ticks(rig, 11 * TICKS_PER_SECOND);
}

static bool remembers(Rig *rig, int x) {
    return strstr(rig_ask(rig, "history %d 3 0", x), "eve") != NULL;
}

TEST(a_clock_that_jumps_erases_no_history_and_ends_no_ban) {
    Rig *rig = rig_start(FLAT "--history-days 5", NULL);
    Actor *eve = rig_join(rig, "eve");
    for (int day = 995; day <= 1000; day++) {
        serve_on_day(rig, day);
    }
    assert_string_equal(actor_dig(eve, AT(1, 3, 0)), "");
    rig_do(rig, "ban mal 30d");
    serve_on_day(rig, 1040);
    rig_do(rig, "ban other 1h");
    assert_string_equal(actor_dig(eve, AT(2, 3, 0)), "");
    rig_restart(rig);
    eve = rig_join(rig, "eve");
    serve_on_day(rig, 0);
    assert_string_equal(actor_dig(eve, AT(3, 3, 0)), "");
    serve_on_day(rig, 1001);
    assert_true(remembers(rig, 1) && remembers(rig, 2) && remembers(rig, 3));
    assert_contains(rig_ask(rig, "bans"), "\"mal\"");

    /* What was dated in the future holds nothing else up. */
    for (int day = 1002; day <= 1006; day++) {
        serve_on_day(rig, day);
    }
    assert_true(!remembers(rig, 1) && remembers(rig, 2) && !remembers(rig, 3));
    rig_finish(rig);
}

TEST(a_rollback_repairs_no_tool) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *eve = rig_join(rig, "eve");
    Stack *hand = &eve->session->player->account->inventory.slots[0];
    rig_do(rig, "setblock 4 4 0 chest");
    rig_do(rig, "give eve steel_pickaxe 1");
    hand->wear = 50;
    assert_string_equal(open_window(eve, AT(4, 4, 0)), "");
    Stack *owners = &world_station(rig->sim->world, AT(4, 4, 0))->row.slots[0];
    *owners = (Stack){hand->item, 1, 7};
    assert_string_equal(move(eve, 0, 0), "");
    assert_int_equal(hand->count, 0);
    assert_contains(rig_ask(rig, "rollback eve 1h"), "\"returned\":{\"steel_pickaxe\":1}");
    assert_true(hand->count == 1 && hand->wear == 50 && owners->count == 1 && owners->wear == 7);
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_area_covers_digging_placing_containers_and_a_machines_whole_footprint),
        cmocka_unit_test(no_item_crosses_the_border_of_an_area_by_itself),
        cmocka_unit_test(hoppers_on_unclaimed_land_rest_while_an_area_is_damaged),
        cmocka_unit_test(a_rollback_restores_blocks_and_contents_and_leaves_later_work_alone),
        cmocka_unit_test(an_undo_gives_back_only_what_was_taken_and_the_rollback_can_be_done_again),
        cmocka_unit_test(two_griefers_come_off_in_turn_and_old_history_expires),
        cmocka_unit_test(a_clock_that_jumps_erases_no_history_and_ends_no_ban),
        cmocka_unit_test(a_rollback_repairs_no_tool),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
