/* Death: graves, and beds. */
#include "server/access/areas.h"
#include "server/sim/daytime.h"
#include "tests/unit/creatures/mortal.h"

#define PLACE AT(10, 4, 0)

static Actor *join_and_die(Rig *rig, const char *name, BlockPos place) {
    Actor *actor = rig_join(rig, name);
    actor_give(actor, "coal", 7);
    die_at(actor, place);
    return actor;
}

static void assert_at(const Actor *actor, BlockPos place) {
    assert_true(block_same(cell_under(actor), place));
}

TEST(a_grave_gives_everything_back_to_its_owner_alone_and_goes) {
    Rig *rig = rig_start(MORTAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_give(ada, "iron_boots", 1);
    assert_done(say(ada, "/wear"));
    actor_give(ada, "coal", 7);
    assert_done(actor_move(ada, actor_slot_with(ada, "coal"), 30, 0));
    die_at(ada, PLACE);
    assert_at(ada, AT(0, 4, 0));
    assert_int_equal(times_told(ada, "ada fell from a height"), 1);
    assert_int_equal(actor_count(ada, "coal") + vitals_of(ada).armour, 0);
    assert_int_equal(vitals_of(ada).health, 20);

    rig_restart(rig);
    ada = rig_join(rig, "ada");
    Actor *bo = rig_join(rig, "bo");
    assert_done(say(ada, "/graves"));
    assert_int_equal(times_told(ada, "A grave at 10 4 0"), 1);
    assert_string_equal(say(ada, "/graves take"), "too_far");
    actor_stand(bo, AT(10, 4, 2));
    assert_string_equal(actor_use(bo, PLACE), "protected");
    assert_string_equal(actor_dig(bo, PLACE), "protected");
    rig_do(rig, "fill 9 4 0 11 4 0 air");
    rig_do(rig, "setblock 10 3 0 hopper");
    rig_do(rig, "setblock 10 7 0 sand");
    rig_do(rig, "setblock 10 4 -1 water");
    rig_ticks(rig, 40);
    assert_string_equal(rig_block(rig, PLACE), "gravestone");
    actor_stand(ada, AT(11, 4, 2));
    assert_done(actor_use(ada, PLACE));
    assert_int_equal(actor_slot(ada, 30).count, 7);
    assert_int_equal(vitals_of(ada).worn[HAMLET_FEET].count, 1);
    assert_string_not_equal(rig_block(rig, PLACE), "gravestone");
    assert_contains(rig_ask(rig, "graves of ada"), "\"graves\":[]");
    rig_finish(rig);
}

TEST(what_does_not_fit_stays_in_the_grave) {
    Rig *rig = rig_start(MORTAL, NULL);
    Actor *ada = join_and_die(rig, "ada", PLACE);
    rig_do(rig, "give ada stone %d", 36 * 99);
    actor_stand(ada, AT(10, 4, 2));
    assert_string_equal(actor_dig(ada, PLACE), "no_room");
    assert_string_equal(rig_block(rig, PLACE), "gravestone");
    rig_do(rig, "take ada stone 99");
    assert_done(actor_dig(ada, PLACE));
    assert_int_equal(actor_count(ada, "coal"), 7);
    assert_string_equal(rig_block(rig, PLACE), "air");
    rig_finish(rig);
}

TEST(a_stone_replaces_only_air_and_water_and_the_water_comes_back) {
    Rig *rig = rig_start(MORTAL, NULL);
    rig_do(rig, "setblock 10 4 0 torch");
    Actor *ada = join_and_die(rig, "ada", PLACE);
    assert_string_equal(rig_block(rig, PLACE), "torch");
    assert_string_equal(rig_block(rig, AT(10, 4, -1)), "gravestone");
    rig_do(rig, "setblock 5 3 5 water");
    actor_give(ada, "coal", 1);
    die_at(ada, AT(5, 30, 5));
    assert_string_equal(rig_block(rig, AT(5, 3, 5)), "gravestone");
    assert_done(say(ada, "/graves take"));
    assert_int_equal(actor_count(ada, "coal"), 1);
    assert_string_equal(rig_block(rig, AT(5, 3, 5)), "water");
    rig_finish(rig);
}

TEST(nothing_is_lost_where_there_can_be_no_stone) {
    Rig *rig = rig_start(MORTAL, NULL);
    Actor *bo = rig_join(rig, "bo");
    areas_add(rig->sim, "yard", area_around((Column){40, 0}, 8), account_of(bo)->id);
    Actor *ada = join_and_die(rig, "ada", AT(40, 4, 0));
    assert_string_equal(rig_block(rig, AT(40, 4, 0)), "air");
    assert_done(say(ada, "/graves take"));
    assert_int_equal(actor_count(ada, "coal"), 7);

    die_at(ada, PLACE); /* and the land is claimed afterwards */
    areas_add(rig->sim, "grab", area_around((Column){10, 0}, 2), account_of(bo)->id);
    actor_stand(bo, AT(10, 4, 2));
    assert_done(actor_dig(bo, PLACE));
    assert_string_equal(rig_block(rig, PLACE), "air");
    assert_int_equal(actor_count(bo, "coal"), 0);
    assert_done(say(ada, "/graves take"));

    die_at(ada, AT(-10, 4, 0));
    assert_contains(rig_ask(rig, "graves clear -10 4 0"), "\"owner\":\"ada\"");
    rig_ticks(rig, 20);
    assert_string_equal(rig_block(rig, AT(-10, 4, 0)), "air");
    assert_done(say(ada, "/graves take"));

    die_at(ada, AT(-10, 4, 0)); /* an old stone crumbles */
    rig->sim->now += 8 * DAY_SECONDS;
    for (int i = 0; i < 20000 && sim_block(rig->sim, AT(-10, 4, 0)); i++) {
        sim_hurry(rig->sim);
    }
    assert_string_equal(rig_block(rig, AT(-10, 4, 0)), "air");
    assert_done(say(ada, "/graves take"));
    assert_int_equal(actor_count(ada, "coal"), 7);
    rig_finish(rig);
}

TEST(a_stone_is_set_up_again_after_the_land_is_regenerated) {
    Rig *rig = rig_start(MORTAL, NULL);
    rig_do(rig, "fill 10 2 0 10 3 0 air");
    Actor *ada = join_and_die(rig, "ada", AT(10, 2, 0));
    assert_string_equal(rig_block(rig, AT(10, 2, 0)), "gravestone");
    rig_do(rig, "regenerate 0 0 15 15");
    rig_ticks(rig, 12);
    assert_string_equal(rig_block(rig, PLACE), "gravestone");
    actor_stand(ada, AT(10, 4, 2));
    assert_done(actor_use(ada, PLACE));
    assert_int_equal(actor_count(ada, "coal"), 7);
    rig_finish(rig);
}

TEST(a_sixth_grave_hands_back_the_first) {
    Rig *rig = rig_start(MORTAL, NULL);
    Actor *ada = join_and_die(rig, "ada", PLACE);
    for (int i = 1; i <= GRAVES_MAX; i++) {
        actor_give(ada, "dirt", 1);
        die_at(ada, AT(10, 4, 2 * i));
    }
    assert_int_equal(actor_count(ada, "coal"), 7);
    assert_string_equal(rig_block(rig, PLACE), "air");
    assert_contains(rig_ask(rig, "clear ada dirt"), "\"dirt\":5");
    rig_ticks(rig, 12);
    assert_string_equal(rig_block(rig, AT(10, 4, 2)), "air");
    rig_finish(rig);
}

TEST(a_rollback_finds_what_a_thief_wears_or_has_died_with) {
    Rig *rig = rig_start(MORTAL, NULL);
    Actor *ada = rig_join(rig, "ada"), *eve = rig_join(rig, "eve");
    rig_do(rig, "setblock 2 4 0 chest");
    actor_give(ada, "coal", 9);
    actor_give(ada, "iron_helmet", 1);
    assert_done(actor_use(ada, AT(2, 4, 0)));
    assert_done(actor_put(ada, "coal", 0));
    assert_done(actor_put(ada, "iron_helmet", 0));
    assert_done(actor_use(eve, AT(2, 4, 0)));
    assert_done(actor_take(eve, "coal", 0));
    die_at(eve, PLACE);
    assert_done(actor_use(eve, AT(2, 4, 0)));
    assert_done(actor_take(eve, "iron_helmet", 0));
    assert_done(say(eve, "/wear"));
    rig_do(rig, "rollback eve 1h preview");
    assert_contains(rig_ask(rig, "graves of eve"), "\"coal\":9");
    rig_do(rig, "rollback eve 1h");
    rig_ticks(rig, 12);
    assert_int_equal(actor_window_count(ada, "coal"), 9);
    assert_int_equal(actor_window_count(ada, "iron_helmet"), 1);
    assert_int_equal(vitals_of(eve).armour, 0);
    assert_contains(rig_ask(rig, "graves of eve"), "\"graves\":[]");
    assert_string_equal(rig_block(rig, PLACE), "air");
    rig_finish(rig);
}

static Actor *join_with_bed(Rig *rig, const char *name, int x) {
    Actor *actor = rig_join(rig, name);
    rig_do(rig, "setblock %d 4 0 bed", x);
    actor_stand(actor, AT(x + 2, 4, 0));
    assert_done(actor_use(actor, AT(x, 4, 0)));
    return actor;
}

static void die_at_leisure(Actor *actor) {
    player_condition(actor->session->player)->death_tick = 0;
    die_at(actor, PLACE);
}

TEST(a_player_comes_back_at_their_bed_unless_it_is_no_place_for_them) {
    Rig *rig = rig_start(MORTAL, NULL);
    join_with_bed(rig, "ada", 200);
    rig_restart(rig);
    Actor *ada = rig_join(rig, "ada");
    for (int deaths = 0; deaths < 2; deaths++) {
        die_at(ada, PLACE);
        assert_in_range(cell_under(ada).x, 199, 201);
    }
    die_at(ada, PLACE);
    assert_at(ada, AT(0, 4, 0));
    assert_int_equal(times_told(ada, "not safe"), 1);

    rig_do(rig, "fill 198 5 -3 202 5 3 stone");
    die_at_leisure(ada);
    assert_int_equal(times_told(ada, "Your bed is blocked"), 1);
    rig_do(rig, "fill 198 5 -3 202 5 3 air");
    ProtectedArea *area = areas_add(rig->sim, "inn", area_around((Column){200, 0}, 4), 0);
    die_at_leisure(ada);
    assert_int_equal(times_told(ada, "closed to you"), 1);
    actor_stand(ada, AT(202, 4, 0));
    assert_string_equal(actor_use(ada, AT(200, 4, 0)), "protected");
    areas_remove(rig->sim, area);
    rig_do(rig, "setblock 200 4 0 air");
    die_at_leisure(ada);
    die_at_leisure(ada);
    assert_int_equal(times_told(ada, "Your bed is gone"), 1);
    assert_at(ada, AT(0, 4, 0));
    rig_finish(rig);
}

TEST(the_night_passes_once_everyone_is_in_bed) {
    Rig *rig = rig_start(MORTAL, NULL);
    rig_do(rig, "time night");
    Actor *bo = rig_join(rig, "bo");
    join_with_bed(rig, "ada", 4);
    rig_ticks(rig, 90);
    assert_true(daytime_now(rig->sim) > 13000);
    assert_done(actor_use(bo, AT(4, 4, 0)));
    rig_ticks(rig, 90);
    assert_true(daytime_now(rig->sim) < 100);
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grave_gives_everything_back_to_its_owner_alone_and_goes),
        cmocka_unit_test(what_does_not_fit_stays_in_the_grave),
        cmocka_unit_test(a_stone_replaces_only_air_and_water_and_the_water_comes_back),
        cmocka_unit_test(nothing_is_lost_where_there_can_be_no_stone),
        cmocka_unit_test(a_stone_is_set_up_again_after_the_land_is_regenerated),
        cmocka_unit_test(a_sixth_grave_hands_back_the_first),
        cmocka_unit_test(a_rollback_finds_what_a_thief_wears_or_has_died_with),
        cmocka_unit_test(a_player_comes_back_at_their_bed_unless_it_is_no_place_for_them),
        cmocka_unit_test(the_night_passes_once_everyone_is_in_bed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
