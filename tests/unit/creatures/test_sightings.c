/* What clients are told of creatures. */
#include <math.h>

#include "server/game/players/movement.h"
#include "tests/unit/creatures/arena.h"
#include "tests/unit/play/path.h"

TEST(a_client_knows_the_kinds_and_sees_a_creature_change_die_and_go) {
    Rig *rig = arena_start("");
    Actor *ada = arena_join(rig, "ada");
    Creature *sheep = arena_add(rig, "sheep", -3.25, 7.5), *cow = arena_add(rig, "cow", 2, 2);
    uint32_t id = sheep->entity.id, cow_id = cow->entity.id;
    sheep->variant = creature_variant_named(sheep->kind, "black");
    actor_sync(ada);
    HamletCreature seen = arena_seen(ada, id);
    HamletCreatureKind kind;
    assert_true(hamlet_creature_kind(ada->client, seen.kind, &kind));
    assert_string_equal(kind.name, "sheep");
    assert_float_equal(kind.height, 1.2, 0.001);
    assert_string_equal(hamlet_variant_name(ada->client, seen.kind, seen.variant), "black");
    assert_true(seen.feet[0] == -3.25 && seen.feet[1] == 4 && seen.feet[2] == 7.5);
    assert_int_equal(seen.health, kind.health);

    strcpy(sheep->state.name, "Dolly");
    sheep->state.leader = 7;
    sheep->state.is_shorn = true;
    rig_ticks(rig, 12);
    sheep->pose = POSE_GRAZING;
    rig_ticks(rig, 2);
    seen = arena_seen(ada, id);
    assert_string_equal(seen.name, "Dolly");
    assert_true(seen.leader == 7 && seen.flags == HAMLET_SHORN && seen.pose == HAMLET_GRAZING);

    entities_note_death(rig->sim, &sheep->entity);
    creature_remove(rig->sim, sheep);
    creature_remove(rig->sim, cow);
    rig_ticks(rig, 2);
    assert_true(arena_seen(ada, id).flags & HAMLET_DYING);
    assert_int_equal(arena_seen(ada, cow_id).id, 0);
    rig_ticks(rig, 11);
    assert_int_equal(hamlet_creatures(ada->client, NULL, 0), 0);
    rig_finish(rig);
}

TEST(resting_creatures_cost_one_packet_in_four_seconds_and_are_not_forgotten) {
    Rig *rig = arena_start("");
    Actor *ada = arena_join(rig, "ada");
    for (int i = 0; i < 30; i++) {
        arena_add(rig, "sheep", i, 30 - i);
    }
    rig_ticks(rig, 60);
    int packets = 0;
    for (int tick = 0; tick < 4 * REMINDER_TICKS; tick++) {
        frame_tick(&rig->frame);
        packets += outbox_backlog(&ada->session->outbox, CHANNEL_MOTION) > 0;
        rig_settle(rig);
    }
    assert_int_equal(packets, 4);
    assert_int_equal(hamlet_creatures(ada->client, NULL, 0), 30);
    actor_stand(ada, AT(300, 4, 0));
    rig_ticks(rig, 8);
    assert_int_equal(hamlet_creatures(ada->client, NULL, 0), 0);
    rig_finish(rig);
}

TEST(a_walk_is_shown_smoothly_near_and_far_through_delay_and_loss) {
    Rig *rig = arena_start("--sim-radius 3");
    Path path = path_open(arena_join(rig, "ada"), 2);
    path.loss_percent = 5;
    Creature *walkers[] = {arena_add(rig, "dummy", -6, 3), arena_add(rig, "dummy", -6, 40)};
    double before[2] = {-6, -6};
    int steady[2] = {0};
    for (int tick = 0; tick < 260; tick++) {
        for (int i = 0; i < 2; i++) {
            arena_move(rig, walkers[i], -6 + MIN_OF(tick, 220) / 16.0, i ? 40 : 3);
        }
        path_tick(&path);
        for (int i = 0; i < 2 && tick >= 20; i++) {
            double x = arena_seen(path.actor, walkers[i]->entity.id).feet[0];
            assert_true(x >= before[i] && (tick == 20 || x - before[i] < 3 / 16.0));
            steady[i] += fabs(x - before[i] - 1 / 16.0) < 0.02;
            before[i] = x;
        }
    }
    assert_true(steady[0] > 180 && steady[1] > 150);
    assert_true(before[0] == 7.75 && before[1] == 7.75);
    path_close(&path);
    rig_finish(rig);
}

TEST(two_thousand_take_no_room_from_players_and_the_nearest_come_most_often) {
    enum { PLAYERS = 40, COUNT = 2000 };
    Rig *rig = arena_start("--sim-radius 2 --max-per-address 64");
    Actor *ada = arena_join(rig, "ada"), *others[PLAYERS];
    for (int i = 0; i < PLAYERS; i++) {
        char name[16];
        text_print(name, sizeof name, "p%d", i);
        others[i] = rig_connect(rig, name, name);
        rig_settle(rig);
        rig->actors[1] = NULL; /* it hears no more */
        movement_teleport(rig->sim, others[i]->session->player->account,
                          (Vector){{i * UNIT / 4, 4 * UNIT, 0}});
        outbox_set_features(&others[i]->session->outbox, 0);
    }
    static Creature *herd[COUNT];
    for (int i = 0; i < COUNT; i++) {
        herd[i] = arena_add(rig, "sheep", i % 50 * 1.5 - 30, (i - i % 50) * 0.03 - 30);
    }
    size_t largest = 0;
    Creature *nearest = herd[20 * 50 + 20];
    for (int tick = 0; tick < 120; tick++) {
        for (int i = 0; i < COUNT; i++) {
            arena_move(rig, herd[i], i % 50 * 1.5 - 30 + tick / 64.0, (i - i % 50) * 0.03 - 30);
        }
        frame_tick(&rig->frame);
        largest = MAX_OF(largest, outbox_backlog(&ada->session->outbox, CHANNEL_MOTION));
        rig_settle(rig);
        assert_true(tick < 10 || ada->client->others.tick == (int64_t)rig->sim->real_tick);
    }
    assert_in_range(largest, 1000, MOTION_PLAIN_MAX);
    assert_int_equal(hamlet_entities(ada->client, NULL, 0), PLAYERS);
    assert_in_range(hamlet_creatures(ada->client, NULL, 0), 200, 600);
    assert_float_equal(arena_seen(ada, nearest->entity.id).feet[0], 119 / 64.0, 8 / 64.0);
    assert_int_not_equal(arena_seen(ada, herd[20 * 50 + 27]->entity.id).id, 0);
    assert_int_equal(arena_seen(ada, herd[0]->entity.id).id, 0);
    for (int i = 0; i < PLAYERS; i++) {
        actor_leave(others[i]);
    }
    rig_finish(rig);
}

TEST(players_see_what_others_hold_and_wear_and_when_they_draw) {
    Rig *rig = arena_start("");
    Actor *ada = arena_join(rig, "ada");
    actor_give(ada, "iron_boots", 1);
    assert_done(actor_await(ada, hamlet_wear(ada->client, actor_slot_with(ada, "iron_boots"))));
    actor_give(ada, "bow", 1);
    rig_do(rig, "give ada arrow");
    Actor *bob = arena_join(rig, "bob");
    rig_ticks(rig, OUTFIT_LIFETIME_TICKS + 20);
    HamletEntity seen;
    assert_int_equal(hamlet_entities(bob->client, &seen, 1), 1);
    assert_string_equal(hamlet_item_name(bob->client, seen.held), "bow");
    assert_string_equal(hamlet_item_name(bob->client, seen.worn[3]), "iron_boots");
    assert_true(seen.worn[0] == 0 && seen.flags == 0);
    assert_done(actor_await(ada, hamlet_draw_bow(ada->client)));
    rig_ticks(rig, 1);
    assert_true(hamlet_entities(bob->client, &seen, 1) && seen.flags == HAMLET_DRAWING);
    assert_done(actor_await(ada, hamlet_select(ada->client, 8)));
    rig_ticks(rig, 1);
    assert_true(hamlet_entities(bob->client, &seen, 1) && seen.flags == 0 && seen.held == 0);
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_knows_the_kinds_and_sees_a_creature_change_die_and_go),
        cmocka_unit_test(resting_creatures_cost_one_packet_in_four_seconds_and_are_not_forgotten),
        cmocka_unit_test(a_walk_is_shown_smoothly_near_and_far_through_delay_and_loss),
        cmocka_unit_test(two_thousand_take_no_room_from_players_and_the_nearest_come_most_often),
        cmocka_unit_test(players_see_what_others_hold_and_wear_and_when_they_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
