/* Blows and arrows, as the server judges them. */
#include <math.h>

#include "server/game/combat/arrows.h"
#include "server/game/vitals/health.h"
#include "tests/unit/creatures/arena.h"
#include "tests/unit/play/path.h"

static HamletTarget aim_at(const Actor *actor, uint32_t id) {
    HamletTarget target = {.id = (int32_t)id};
    hamlet_target_at(actor->client, &target);
    return target;
}

static const char *strike(Actor *actor, uint32_t id) {
    HamletTarget target = aim_at(actor, id);
    return actor_await(actor, hamlet_attack(actor->client, &target));
}

/* Puts it there, and waits until that is seen and the next blow is due. */
static void set_up(Rig *rig, Creature *creature, double x, double z) {
    arena_move(rig, creature, x, z);
    rig_ticks(rig, 20);
}

static int wounds(const Creature *creature) {
    return creature->kind->health - creature->state.health;
}

TEST(a_blow_hurts_by_what_is_in_hand_wears_it_and_knocks_back) {
    Rig *rig = arena_start("");
    Actor *ada = arena_join(rig, "ada");
    Creature *dummy = arena_add(rig, "dummy", 2.5, 0.5);
    uint32_t id = dummy->entity.id;
    actor_sync(ada);
    assert_done(strike(ada, id));
    assert_int_equal(wounds(dummy), 1);
    rig_ticks(rig, 4);
    assert_true(dummy->entity.motion.feet.axis[AXIS_X] > 3 * UNIT);
    assert_true(arena_seen(ada, id).flags & HAMLET_HURT);
    const char *const weapons[] = {"iron_sword", "bow"};
    for (int i = 0; i < 2; i++) {
        actor_give(ada, weapons[i], 1);
        set_up(rig, dummy, 2.5, 0.5);
        assert_done(strike(ada, id));
        assert_int_equal(wounds(dummy), 7 + i);
    }
    assert_int_equal(actor_slot(ada, actor_slot_with(ada, "iron_sword")).wear, 1);
    rig_finish(rig);
}

TEST(blows_from_afar_through_walls_or_too_fast_never_land) {
    Rig *rig = arena_start("");
    Actor *ada = arena_join(rig, "ada");
    Creature *dummy = arena_add(rig, "dummy", 5.2, 0.5);
    uint32_t id = dummy->entity.id;
    actor_sync(ada);
    assert_string_equal(strike(ada, id), "out_of_reach");
    HamletEvent far = ada->verdict;
    assert_string_equal(strike(ada, id + 1), "out_of_reach");
    assert_string_equal(ada->verdict.text, far.text);
    assert_string_equal(strike(ada, ada->session->player->entity.id), "out_of_reach");

    /* Whatever look and tick are claimed, with the target leaning on the wall. */
    set_up(rig, dummy, 3.3, 0.5);
    rig_do(rig, "fill 2 4 -3 2 8 3 glass");
    actor_sync(ada);
    assert_string_equal(strike(ada, id), "not_visible");
    uint64_t random = 1;
    for (int i = 0; i < 100; i++) {
        HamletTarget forged = {60 + random_below(&random, 60), random_below(&random, 60) - 40,
                               random_below(&random, 2 * (int)rig->sim->real_tick), (int32_t)id};
        assert_string_equal(actor_await(ada, hamlet_attack(ada->client, &forged)), "not_visible");
    }
    assert_int_equal(wounds(dummy), 0);
    rig_do(rig, "fill 2 4 -3 2 8 3 air");
    actor_sync(ada);
    HamletTarget away = aim_at(ada, id);
    away.yaw += 90;
    assert_string_equal(actor_await(ada, hamlet_attack(ada->client, &away)), "not_visible");

    /* Twenty clicks a second for ten seconds, by one who lies about the time. */
    assert_done(strike(ada, id));
    assert_string_equal(strike(ada, id), "too_fast");
    set_up(rig, dummy, 2.5, 0.5);
    HamletTarget target = aim_at(ada, id);
    ada->session->round_trip_ms = 5000;
    for (int tick = 0; tick < 200; tick++) {
        arena_move(rig, dummy, 2.5, 0.5);
        target.tick = (int64_t)rig->sim->real_tick + (tick % 2 ? 100 : -100);
        hamlet_attack(ada->client, &target);
        rig_ticks(rig, 1);
    }
    assert_in_range(wounds(dummy) - 1, 19, 22);
    assert_string_equal(hamlet_error(ada->client), "");
    rig_finish(rig);
}

/* Of 150 blows at one that runs round the player, at 200 ms and 5% loss. */
static int hits_at_a_runner(bool tells_tick) {
    Rig *rig = arena_start("");
    Path path = path_open(arena_join(rig, "ada"), 2);
    path.loss_percent = 5;
    path.random = 18;
    path.actor->session->round_trip_ms = 200;
    Creature *dummy = arena_add(rig, "dummy", 0.5, 3.5);
    for (int tick = 0, blows = 0; tick < 10 * 150 + 60; tick++) {
        double angle = tick * 0.07; /* 4.2 blocks a second */
        arena_move(rig, dummy, 0.5 + 3 * sin(angle), 0.5 + 3 * cos(angle));
        path_tick(&path);
        if (tick >= 20 && tick % BLOW_TICKS == 0 && blows++ < 150) {
            HamletTarget target = {.id = (int32_t)dummy->entity.id};
            assert_true(hamlet_target_at(path.actor->client, &target));
            target.tick = tells_tick ? target.tick : INT32_MAX;
            hamlet_attack(path.actor->client, &target);
        }
    }
    int hits = 150 - path.refusals;
    assert_int_equal(path.changes, hits);
    print_message("%d of 150 landed\n", hits);
    path_close(&path);
    rig_finish(rig);
    return hits;
}

TEST(an_honest_player_on_a_bad_path_lands_what_is_well_aimed_thanks_to_the_rewind) {
    assert_true(hits_at_a_runner(true) >= 143);
    assert_true(hits_at_a_runner(false) < 15);
}

TEST(the_rewind_is_bounded_by_the_round_trip_and_ends_at_a_teleport) {
    Rig *rig = arena_start("--pvp true");
    Actor *ada = arena_join(rig, "ada"), *bob = arena_join(rig, "bob");
    actor_stand(bob, AT(0, 4, -2));
    rig_do(rig, "spawn 500 500"); /* near which nobody fights */
    Creature *dummy = arena_add(rig, "dummy", 2.5, 0.5);
    static const struct {
        uint32_t round_trip_ms;
        int late_ticks;
        const char *error;
    } cases[] = {{0, 4, ""},
                 {0, 12, "out_of_reach"},
                 {200, 12, ""},
                 {60000, 17, ""},
                 {60000, 24, "out_of_reach"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_up(rig, dummy, 2.5, 0.5);
        rig_ticks(rig, 20);
        HamletTarget target = aim_at(ada, dummy->entity.id);
        arena_move(rig, dummy, 6, 0.5);
        rig_ticks(rig, cases[i].late_ticks);
        ada->session->round_trip_ms = cases[i].round_trip_ms;
        assert_string_equal(actor_await(ada, hamlet_attack(ada->client, &target)), cases[i].error);
    }
    rig_ticks(rig, 20);
    HamletTarget target = aim_at(ada, bob->session->player->entity.id);
    assert_int_equal(target.kind, -1);
    assert_done(actor_await(ada, hamlet_attack(ada->client, &target)));
    assert_int_equal(account_health(bob->session->player->account), 19);
    rig_ticks(rig, 1);
    HamletEntity other;
    assert_true(hamlet_entities(ada->client, &other, 1) && other.flags == HAMLET_HURT);
    assert_true(hamlet_entities(bob->client, &other, 1) && other.flags == HAMLET_STRIKING);
    actor_stand(bob, AT(0, 4, -2));
    rig_ticks(rig, 20);
    target = aim_at(ada, bob->session->player->entity.id);
    actor_stand(bob, AT(0, 4, -5));
    assert_string_equal(actor_await(ada, hamlet_attack(ada->client, &target)), "out_of_reach");
    rig_finish(rig);
}

TEST(two_blows_that_arrive_together_both_land) {
    Rig *rig = arena_start("");
    Actor *ada = arena_join(rig, "ada");
    ada->session->round_trip_ms = 200;
    Creature *dummy = arena_add(rig, "dummy", 2.5, 0.5);
    rig_ticks(rig, 30);
    HamletTarget first = aim_at(ada, dummy->entity.id);
    rig_ticks(rig, BLOW_TICKS);
    hamlet_attack(ada->client, &first);
    assert_done(strike(ada, dummy->entity.id));
    assert_int_equal(wounds(dummy), 2);
    rig_finish(rig);
}

TEST(guests_spectators_areas_and_other_players_are_respected) {
    Rig *rig = arena_start("");
    Actor *ada = arena_join(rig, "ada"), *bob = arena_join(rig, "bob");
    uint32_t bobs_id = bob->session->player->entity.id;
    actor_stand(bob, AT(0, 4, 2));
    Creature *sheep = arena_add(rig, "sheep", 2.5, 0.5);
    rig_ticks(rig, 120);
    assert_string_equal(strike(ada, bobs_id), "protected");
    rig_do(rig, "role bob guest");
    assert_string_equal(strike(bob, sheep->entity.id), "not_allowed");
    rig_do(rig, "role bob moderator");
    assert_done(actor_await(bob, hamlet_say(bob->client, "/spectate")));
    assert_string_not_equal(strike(bob, sheep->entity.id), "");
    assert_string_equal(strike(ada, bobs_id), "out_of_reach");
    rig_do(rig, "area add farm 2 -5 9 5 bob");
    assert_string_equal(strike(ada, sheep->entity.id), "protected");
    actor_give(ada, "bow", 1);
    rig_do(rig, "give ada arrow");
    assert_done(actor_await(ada, hamlet_shoot(ada->client, 90, -25, 1000)));
    rig_ticks(rig, 5);
    assert_int_equal(wounds(sheep), 0);
    rig_finish(rig);
}

static const char *shoot_at(Actor *actor, double x, double z, int32_t drawn_ms) {
    double yaw, pitch;
    assert_true(hamlet_aim_arrow(actor->client, (double[]){x, 5, z}, &yaw, &pitch));
    return actor_await(actor, hamlet_shoot(actor->client, yaw, pitch, drawn_ms));
}

TEST(a_bow_takes_its_time_and_an_arrow_and_hits_far_off) {
    Rig *rig = arena_start("--sim-radius 3");
    Actor *ada = arena_join(rig, "ada");
    Creature *dummy = arena_add(rig, "dummy", 40.5, 10.5);
    assert_string_equal(shoot_at(ada, 40.5, 10.5, 1000), "no_item");
    actor_give(ada, "bow", 1);
    assert_string_equal(actor_await(ada, hamlet_draw_bow(ada->client)), "no_item");
    rig_do(rig, "give ada arrow 3");
    uint64_t start = rig->sim->real_tick;
    assert_done(shoot_at(ada, 40.5, 10.5, 1000));
    assert_in_range(rig->sim->real_tick - start, DRAW_TICKS_MAX, DRAW_TICKS_MAX + 2);
    double x = 0.5;
    int sightings = 0;
    for (int tick = 0; tick < 30; tick++) {
        rig_ticks(rig, 1);
        HamletArrow arrow;
        if (hamlet_arrows(ada->client, &arrow, 1)) {
            assert_true(arrow.tip[0] > x - 0.1 && arrow.tip[0] < x + 2.6);
            assert_float_equal(arrow.yaw, 104, 2);
            x = arrow.tip[0];
            sightings++;
        }
    }
    assert_true(x > 39.5 && x < 40.5 && sightings > 14);
    assert_int_equal(hamlet_arrows(ada->client, NULL, 0), 0);
    assert_int_equal(wounds(dummy), 6);

    set_up(rig, dummy, 2.5, 0.5);
    assert_done(actor_await(ada, hamlet_draw_bow(ada->client)));
    rig_ticks(rig, 10);
    start = rig->sim->real_tick;
    assert_done(shoot_at(ada, 2.5, 0.5, 500));
    assert_in_range(rig->sim->real_tick - start, 0, 1);
    rig_ticks(rig, 3);
    assert_int_equal(wounds(dummy), 9);
    assert_done(shoot_at(ada, 2.5, 0.5, 100));
    assert_int_equal(actor_count(ada, "arrow"), 1);
    assert_int_equal(actor_slot(ada, actor_slot_with(ada, "bow")).wear, 2);
    rig_finish(rig);
}

TEST(arrows_never_pass_a_thin_wall_are_bounded_and_a_monsters_hurt_only_players) {
    Rig *rig = arena_start("");
    Actor *ada = arena_join(rig, "ada");
    const Player *player = ada->session->player;
    Creature *archer = arena_add(rig, "skeleton", 8.5, 0.5),
             *dummy = arena_add(rig, "dummy", 4.5, 0.5);
    rig_ticks(rig, 120);
    Harm harm = {.points = 4, .creature = "skeleton"};
    Vector from = eye_position(archer->entity.motion.feet);
    arrow_shoot(rig->sim, &archer->entity, from, (Vector){{-2 * UNIT, 0, 0}}, harm);
    rig_ticks(rig, 20);
    assert_int_equal(wounds(dummy), 0);
    assert_int_equal(account_health(player->account), 16);

    rig_do(rig, "fill 5 4 -15 5 20 15 glass_pane");
    arena_move(rig, dummy, 5.1, 0.5);
    uint64_t random = 2;
    for (int i = 0; i < 2 * ARROWS_MAX; i++) {
        Vector velocity = {{-UNIT - random_below(&random, 3 * UNIT),
                            random_below(&random, UNIT) - UNIT / 2,
                            random_below(&random, UNIT) - UNIT / 2}};
        arrow_shoot(rig->sim, &player->entity, from, velocity, (Harm){.points = 1});
    }
    creature_remove(rig->sim, archer);
    rig_ticks(rig, 5);
    const EntityList *arrows = entities_all(rig->sim, ENTITY_ARROW);
    assert_int_equal(arrows->count, ARROWS_MAX);
    ARRAY_EACH (i, arrows) {
        assert_true(arrows->items[i]->motion.feet.axis[AXIS_X] > 5.5 * UNIT);
    }
    assert_int_equal(wounds(dummy), 0);
    rig_ticks(rig, 25);
    assert_int_equal(arrows->count, 0);
    arrow_shoot(rig->sim, &player->entity, from, (Vector){{0, UNIT, 0}}, harm); /* as it stops */
    rig_finish(rig);
}

TEST(a_block_is_not_foreseen_where_a_creature_stands) {
    Rig *rig = arena_start("--mode creative");
    Actor *ada = arena_join(rig, "ada");
    arena_add(rig, "sheep", 2.5, 0.5);
    actor_sync(ada);
    for (int z = 0; z <= 2; z += 2) {
        HamletAim aim = {2, 4, z, HAMLET_ANY_FACE};
        assert_true(hamlet_aim_at(ada->client, &aim, true));
        int64_t request = hamlet_place(ada->client, &aim, hamlet_block_named(ada->client, "stone"));
        assert_int_equal(ada->client->prediction.foresight.count, z > 0);
        assert_string_equal(actor_await(ada, request), z ? "" : "occupied");
    }
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blow_hurts_by_what_is_in_hand_wears_it_and_knocks_back),
        cmocka_unit_test(blows_from_afar_through_walls_or_too_fast_never_land),
        cmocka_unit_test(
            an_honest_player_on_a_bad_path_lands_what_is_well_aimed_thanks_to_the_rewind),
        cmocka_unit_test(the_rewind_is_bounded_by_the_round_trip_and_ends_at_a_teleport),
        cmocka_unit_test(two_blows_that_arrive_together_both_land),
        cmocka_unit_test(guests_spectators_areas_and_other_players_are_respected),
        cmocka_unit_test(a_bow_takes_its_time_and_an_arrow_and_hits_far_off),
        cmocka_unit_test(
            arrows_never_pass_a_thin_wall_are_bounded_and_a_monsters_hurt_only_players),
        cmocka_unit_test(a_block_is_not_foreseen_where_a_creature_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
