/* Health, hunger, armour and knockback. */
#include "server/access/areas.h"
#include "tests/unit/creatures/mortal.h"

enum { SHIELD_TICKS = 55, IMMUNE_TICKS = 10 };

static const Harm bite = {HARM_BLOW, 4, .creature = "zombie"};

static Harm blow_by(const Actor *attacker) {
    return (Harm){HARM_BLOW, 2, {BY_HAND, account_of(attacker)->id}};
}

/* What a fall onto the flat ground, at 4, costs. */
static int fall_from(Actor *actor, int x, int y) {
    rig_do(actor->rig, "heal %s", account_of(actor)->name);
    account_of(actor)->vitals.hunger = 10; /* so that nothing heals */
    actor_stand(actor, AT(x, y, 0));
    take_steps(actor, 0, 40);
    return HEALTH_MAX - vitals_of(actor).health;
}

TEST(the_world_keeps_its_difficulty_and_the_flag_sets_it_at_each_start) {
    Rig *rig = rig_start(MORTAL, NULL);
    assert_contains(rig_ask(rig, "difficulty"), "\"normal\"");
    rig_do(rig, "difficulty hard");
    rig_restart(rig);
    assert_contains(rig_ask(rig, "difficulty"), "\"hard\"");
    rig->settings.difficulty = DIFFICULTY_EASY;
    rig_restart(rig);
    assert_contains(rig_ask(rig, "difficulty"), "\"easy\"");
    assert_contains(rig_ask(rig, "difficulty peaceful"), "\"at_next_start\":\"easy\"");
    Actor *ada = rig_join(rig, "ada");
    assert_false(vitals_of(ada).is_mortal);
    actor_stand(ada, AT(0, 40, 0));
    take_steps(ada, 0, 60);
    assert_string_equal(suffer(ada, bite), "protected");
    assert_contains(rig_ask(rig, "player ada"), "\"health\":20,\"food\":20");
    rig_finish(rig);
}

TEST(without_pvp_nobody_is_killed_by_anothers_water_or_digging) {
    for (int pvp = 0; pvp < 2; pvp++) {
        Rig *rig = rig_start(pvp ? MORTAL "--pvp true" : MORTAL, NULL);
        Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
        rig_do(rig, "mode bo creative");
        rig_do(rig, "fill 100 14 0 102 14 0 stone");
        actor_stand(ada, AT(100, 15, 0));
        rig_do(rig, "setblock 101 14 0 air");
        actor_stand(bo, AT(102, 15, 0));
        assert_done(actor_dig(bo, AT(100, 14, 0)));
        take_steps(ada, 0, 40);
        assert_int_equal(vitals_of(ada).health, pvp ? 12 : 20);

        rig_do(rig, "heal ada");
        rig_do(rig, "setblock 99 5 0 stone");
        actor_stand(bo, AT(102, 4, 0));
        assert_done(actor_place(bo, AT(100, 5, 0), "water"));
        rig_ticks(rig, 20 * TICKS_PER_SECOND);
        assert_int_equal(vitals_of(ada).health < 20, pvp);
        rig_finish(rig);
    }
}

TEST(a_fall_costs_a_point_for_each_block_past_three_unless_something_breaks_it) {
    Rig *rig = rig_start(MORTAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    assert_int_equal(fall_from(ada, 0, 7), 0);
    assert_int_equal(fall_from(ada, 0, 8), 1);
    assert_int_equal(fall_from(ada, 0, 26), 19);
    rig_do(rig, "setblock 4 3 0 water");
    assert_int_equal(fall_from(ada, 4, 50), 0);
    rig_do(rig, "fill 8 4 1 8 8 1 stone");
    rig_do(rig, "fill 8 4 0 8 8 0 ladder[facing=north]");
    assert_int_equal(fall_from(ada, 8, 20), 0);

    actor_stand(ada, AT(0, 60, 0)); /* a teleport ends a fall */
    take_steps(ada, 0, 15);
    assert_int_equal(fall_from(ada, 0, 5), 0);

    rig_do(rig, "mode ada creative");
    actor_stand(ada, AT(0, 40, 0));
    take_steps(ada, HAMLET_FLY, 3);
    rig_do(rig, "mode ada survival");
    take_steps(ada, 0, 40);
    assert_int_equal(cell_under(ada).y, 4);
    assert_int_equal(vitals_of(ada).health, 20);
    assert_int_equal(fall_from(ada, 0, 10), 3);
    rig_finish(rig);
}

TEST(neither_leaving_nor_going_home_escapes_a_fall) {
    Rig *rig = rig_start(MORTAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    assert_done(say(ada, "/sethome"));
    account_of(ada)->vitals.hunger = 10;
    actor_stand(ada, AT(0, 24, 0));
    take_steps(ada, 0, 12);
    assert_string_equal(say(ada, "/home"), "in_danger");
    take_steps(ada, 0, 5);
    assert_in_range(cell_under(ada).y, 5, 15);
    rig_restart(rig);
    ada = rig_join(rig, "ada");
    take_steps(ada, 0, 30);
    assert_int_equal(vitals_of(ada).health, 3);
    rig_finish(rig);
}

TEST(air_lasts_fifteen_seconds_and_joining_again_gives_none) {
    Rig *rig = rig_start(MORTAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "fill 0 2 0 0 3 0 water");
    account_of(ada)->vitals.hunger = 10;
    actor_stand(ada, AT(0, 2, 0));
    rig_ticks(rig, 280);
    assert_int_equal(vitals_of(ada).air, 1);
    assert_int_equal(vitals_of(ada).health, 20);
    rig_restart(rig);
    ada = rig_join(rig, "ada");
    rig_ticks(rig, 70);
    assert_int_equal(vitals_of(ada).air, 0);
    assert_in_range(vitals_of(ada).health, 14, 18);
    rig_ticks(rig, 200);
    assert_int_equal(times_told(ada, "ada drowned"), 1);
    assert_int_equal(vitals_of(ada).deaths, 1);
    rig_finish(rig);
}

TEST(effort_makes_hungry_and_food_heals) {
    Rig *rig = rig_start(MORTAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_give(ada, "bread", 3);
    assert_string_equal(actor_await(ada, hamlet_eat(ada->client, 0)), "not_hungry");
    rig_ticks(rig, 200);
    assert_int_equal(account_of(ada)->vitals.exertion, 0);
    take_steps(ada, HAMLET_FORWARD | HAMLET_SPRINT, 200); /* 56 blocks */
    take_steps(ada, 0, 10);
    assert_int_equal(vitals_of(ada).food, 19);

    account_of(ada)->vitals.hunger = 12;
    assert_done(suffer(ada, bite));
    rig_ticks(rig, 100);
    assert_int_equal(vitals_of(ada).health, 16);
    assert_string_equal(actor_await(ada, hamlet_eat(ada->client, 1)), "no_item");
    assert_done(actor_await(ada, hamlet_eat(ada->client, 0)));
    uint64_t first = rig->sim->real_tick;
    assert_done(actor_await(ada, hamlet_eat(ada->client, 0)));
    assert_true(rig->sim->real_tick >= first + TICKS_PER_SECOND - 1);
    assert_int_equal(actor_count(ada, "bread"), 1);
    assert_int_equal(vitals_of(ada).food, 18);
    rig_ticks(rig, 330);
    assert_int_equal(vitals_of(ada).health, 20);
    assert_int_equal(vitals_of(ada).food, 16);
    rig_finish(rig);
}

TEST(starving_kills_only_on_hard_and_only_those_who_exert_themselves) {
    Rig *rig = rig_start(MORTAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    PlayerVitals *own = &account_of(ada)->vitals;
    *own = (PlayerVitals){.wounds = 17, .hunger = FOOD_MAX, .exertion = 250 * UNIT};
    rig_ticks(rig, 60);
    assert_int_equal(vitals_of(ada).health, 1);
    rig_do(rig, "difficulty hard");
    rig_ticks(rig, 200);
    assert_int_equal(vitals_of(ada).health, 1);
    own->exertion = 50 * UNIT;
    rig_ticks(rig, 12);
    assert_int_equal(times_told(ada, "ada starved"), 1);
    assert_int_equal(vitals_of(ada).food, 20);
    rig_finish(rig);
}

TEST(armour_takes_its_share_wears_out_and_is_kept) {
    Rig *rig =
        rig_start(MORTAL, "items/own.yaml",
                  "plate: {tile: iron_chestplate, tags: [chestplates], armour: 10, uses: 3}", NULL);
    Actor *ada = rig_join(rig, "ada");
    account_of(ada)->vitals.hunger = 10;
    assert_string_equal(suffer(ada, bite), "protected");
    actor_give(ada, "dirt", 1);
    assert_string_equal(actor_await(ada, hamlet_wear(ada->client, 0)), "no_use");
    actor_give(ada, "iron_chestplate", 1);
    assert_done(say(ada, "/wear"));
    actor_give(ada, "plate", 1);
    assert_done(actor_await(ada, hamlet_wear(ada->client, actor_slot_with(ada, "plate"))));
    assert_int_equal(actor_count(ada, "iron_chestplate"), 1);
    rig_ticks(rig, SHIELD_TICKS);
    assert_done(suffer(ada, bite));
    assert_string_equal(suffer(ada, bite), "immune");
    assert_int_equal(vitals_of(ada).health, 18); /* 2.4 */
    assert_done(suffer(ada, (Harm){HARM_FALL, 2}));
    rig_restart(rig);
    ada = rig_join(rig, "ada");
    assert_int_equal(vitals_of(ada).health, 16);
    assert_int_equal(vitals_of(ada).armour, 10);
    assert_int_equal(vitals_of(ada).worn[HAMLET_CHEST].wear, 1);
    rig_ticks(rig, SHIELD_TICKS);
    rig_do(rig, "difficulty hard");
    for (int i = 0; i < 2; i++) {
        assert_done(suffer(ada, bite));
        rig_ticks(rig, IMMUNE_TICKS);
    }
    assert_int_equal(vitals_of(ada).health, 9); /* 3.6 twice */
    assert_int_equal(vitals_of(ada).worn[HAMLET_CHEST].count, 0);

    assert_done(say(ada, "/wear iron_chestplate"));
    assert_done(actor_await(ada, hamlet_take_off(ada->client, HAMLET_CHEST, 20)));
    assert_int_equal(actor_slot_with(ada, "iron_chestplate"), 20);
    assert_done(actor_await(ada, hamlet_wear(ada->client, 20)));
    rig_do(rig, "give ada stone %d", 36 * 99);
    assert_string_equal(say(ada, "/unwear iron_chestplate"), "no_room");
    assert_contains(rig_ask(rig, "take ada iron_chestplate"), "\"iron_chestplate\":1");
    rig_ticks(rig, 1);
    assert_int_equal(vitals_of(ada).armour, 0);
    rig_finish(rig);
}

TEST(players_hurt_each_other_only_with_pvp_and_in_the_wild) {
    Rig *rig = rig_start(MORTAL, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    actor_stand(ada, AT(100, 4, 0));
    actor_stand(bo, AT(102, 4, 0));
    assert_done(say(ada, "/sethome"));
    rig_ticks(rig, SHIELD_TICKS);
    assert_string_equal(suffer(bo, blow_by(ada)), "protected");
    rig->settings.pvp = true;
    rig_do(rig, "spawn 69 0"); /* ada is near it, and bo is not */
    assert_string_equal(suffer(bo, blow_by(ada)), "protected");
    assert_string_equal(suffer(ada, blow_by(bo)), "protected");
    rig_do(rig, "spawn 0 0");
    areas_add(rig->sim, "yard", area_around((Column){101, 0}, 4), account_of(bo)->id);
    assert_string_equal(suffer(bo, blow_by(ada)), "protected");
    assert_done(say(ada, "/stuck"));
    assert_done(suffer(ada, blow_by(bo)));
    assert_int_equal(vitals_of(ada).health, 18);
    rig_ticks(rig, IMMUNE_TICKS);
    assert_int_equal(times_told(ada, "You are in a fight"), 1);
    assert_string_equal(say(ada, "/home"), "in_danger");

    actor_leave(ada); /* which earns no shield */
    ada = rig_join(rig, "ada");
    Harm last = blow_by(bo);
    last.points = HEALTH_MAX;
    assert_done(suffer(ada, last));
    assert_int_equal(times_told(bo, "ada was slain by bo"), 1);
    rig_finish(rig);
}

/* The client hears nothing and is not heard for `lag` ticks at a time. */
static void step_with_lag(Actor *actor, int buttons, int lag) {
    Actor **place = &actor->rig->actors[0];
    *place = NULL;
    for (int i = 0; i < lag; i++) {
        hamlet_step(actor->client, buttons, 0, 0);
        rig_ticks(actor->rig, 1);
    }
    *place = actor;
    take_steps(actor, buttons, 1);
    HamletMotion motion;
    hamlet_motion(actor->client, &motion);
    assert_false(motion.held);
}

TEST(knockback_is_taken_into_the_prediction_at_any_lag) {
    Rig *rig = rig_start(MORTAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_ticks(rig, SHIELD_TICKS);
    Harm shove = {HARM_BLOW, 1, .pushes = true, .push_yaw = QUARTER_TURN};
    const Vector *feet = &ada->session->player->entity.motion.feet;
    for (int lag = 0; lag <= 8; lag += 4) {
        for (int buttons = 0; buttons <= HAMLET_FORWARD; buttons++) {
            step_with_lag(ada, buttons, lag);
            int64_t before = feet->axis[AXIS_X];
            assert_true(player_hurt(rig->sim, ada->session->player, shove, &(Verdict){0}));
            for (int ticks = 0; ticks < 20; ticks += lag + 1) {
                step_with_lag(ada, buttons, lag);
            }
            take_steps(ada, 0, 15);
            HamletMotion motion;
            hamlet_motion(ada->client, &motion);
            assert_in_range(feet->axis[AXIS_X] - before, UNIT, 2 * UNIT);
            assert_true(motion.at_rest && motion.feet[0] * UNIT == (double)feet->axis[AXIS_X]);
        }
    }
    int64_t before = feet->axis[AXIS_X]; /* nor does silence dodge it */
    rig_ticks(rig, 25);
    assert_done(suffer(ada, shove));
    rig_ticks(rig, 20);
    assert_in_range(feet->axis[AXIS_X] - before, UNIT, 2 * UNIT);
    rig_finish(rig);
}

TEST(a_client_that_shows_no_hearts_is_told_in_chat_and_eats_there) {
    Rig *rig = rig_start(MORTAL, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    outbox_set_features(&ada->session->outbox, FEATURES_ASSUMED);
    account_of(ada)->vitals = account_of(bo)->vitals = (PlayerVitals){.wounds = 15, .hunger = 15};
    rig_ticks(rig, 30);
    assert_int_equal(times_told(ada, "You are hungry"), 1);
    assert_int_equal(times_told(ada, "badly hurt"), 1);
    assert_int_equal(times_told(bo, "You are"), 0);
    assert_string_equal(say(ada, "/eat"), "no_item");
    rig_do(rig, "give ada dirt");
    rig_do(rig, "give ada bread 2");
    assert_done(say(ada, "/eat"));
    assert_done(say(ada, "/eat bread"));
    assert_int_equal(times_told(ada, "food 15"), 1);
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_world_keeps_its_difficulty_and_the_flag_sets_it_at_each_start),
        cmocka_unit_test(without_pvp_nobody_is_killed_by_anothers_water_or_digging),
        cmocka_unit_test(a_fall_costs_a_point_for_each_block_past_three_unless_something_breaks_it),
        cmocka_unit_test(neither_leaving_nor_going_home_escapes_a_fall),
        cmocka_unit_test(air_lasts_fifteen_seconds_and_joining_again_gives_none),
        cmocka_unit_test(effort_makes_hungry_and_food_heals),
        cmocka_unit_test(starving_kills_only_on_hard_and_only_those_who_exert_themselves),
        cmocka_unit_test(armour_takes_its_share_wears_out_and_is_kept),
        cmocka_unit_test(players_hurt_each_other_only_with_pvp_and_in_the_wild),
        cmocka_unit_test(knockback_is_taken_into_the_prediction_at_any_lag),
        cmocka_unit_test(a_client_that_shows_no_hearts_is_told_in_chat_and_eats_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
