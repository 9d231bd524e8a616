/* Nobody is buried, caged or stranded; the border holds; and a spectator is not there. */
#include "tests/unit/play/handling.h"

static const char *type(Actor *actor, const char *line) {
    rig_ticks(actor->rig, 10); /* chat has a rate */
    return actor_await(actor, hamlet_say(actor->client, line));
}

static BlockPos feet_of(const Actor *actor) {
    return cell_containing(actor->session->player->entity.motion.feet);
}

static void assert_at(const Actor *actor, int x, int y, int z) {
    BlockPos feet = feet_of(actor);
    if (!block_same(feet, AT(x, y, z))) {
        fail_msg("at %d %d %d, not %d %d %d", XYZ(feet), x, y, z);
    }
}

/* Facing east. */
static void hold(Actor *actor, int buttons, int ticks) {
    for (int i = 0; i < ticks; i++) {
        hamlet_step(actor->client, buttons, 90, 0);
        rig_ticks(actor->rig, 1);
    }
}

static int times_told(const Actor *actor, const char *text) {
    int count = 0;
    ARRAY_EACH (i, &actor->events) {
        count +=
            actor->events.items[i].type == HAMLET_CHAT && strstr(actor->events.items[i].text, text);
    }
    return count;
}

TEST(a_fill_lifts_whoever_it_buries_before_it_replies) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "fill -20 4 -20 20 9 20 stone");
    assert_at(ada, 0, 10, 0);
    rig_set_block(rig, AT(0, 10, 0), block_id("stone"));
    rig_ticks(rig, 2);
    assert_at(ada, 0, 11, 0);
    rig_finish(rig);
}

TEST(nobody_is_lifted_through_a_ceiling_into_a_base) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *eve = rig_join(rig, "eve");
    rig_do(rig, "fill 40 4 40 44 12 44 stone");
    rig_do(rig, "fill 41 4 41 43 5 43 air");
    rig_do(rig, "fill 41 7 41 43 9 43 air");
    actor_stand(eve, AT(41, 4, 41));
    rig_do(rig, "setblock 41 4 41 dirt");
    assert_int_equal(feet_of(eve).y, 4);
    assert_false(block_same(feet_of(eve), AT(41, 4, 41)));

    /* A door does not bury, however she comes to be in it. */
    rig_do(rig, "setblock 41 4 41 air");
    rig_do(rig, "fill 41 4 41 42 4 42 door");
    rig_do(rig, "tp eve 42.05 4 42.05");
    actor_sync(eve);
    assert_false(
        body_fits(eve->session->player->entity.motion.feet, PLAYER_BODY, &rig->sim->space));
    actor_leave(eve);
    eve = rig_join(rig, "eve");
    assert_at(eve, 42, 4, 42);

    rig_do(rig, "area add vault 40 40 44 44");
    rig_do(rig, "fill 41 4 41 43 5 43 stone");
    assert_at(eve, 42, 13, 42);

    /* From a breach that is mended, the way is out. */
    rig_do(rig, "fill 40 7 42 40 8 42 air");
    rig_do(rig, "tp eve 40.6 7 42.5");
    actor_sync(eve);
    rig_do(rig, "fill 40 7 42 40 8 42 stone");
    assert_int_equal(feet_of(eve).x, 39);
    rig_finish(rig);
}

TEST(a_newcomer_arrives_in_no_pit_cage_or_private_area) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_do(rig, "fill -5 3 -5 5 3 5 air");
    assert_at(rig_join(rig, "shallow"), 0, 3, 0);
    rig_do(rig, "fill -5 2 -5 5 2 5 planks_slab");
    assert_at(rig_join(rig, "sunken"), -6, 4, -6);
    rig_do(rig, "fill -5 2 -5 5 2 5 air");
    assert_at(rig_join(rig, "deep"), -6, 4, -6);
    rig_do(rig, "spawn 100 100");
    rig_do(rig, "fill 97 4 97 103 6 103 glass");
    rig_do(rig, "fill 98 4 98 102 6 102 air");
    assert_at(rig_join(rig, "caged"), 97, 7, 97);
    rig_do(rig, "area add private 90 90 110 97 deep");
    assert_at(rig_join(rig, "outside"), 97, 7, 98);
    rig_do(rig, "area add court 98 98 102 102");
    assert_at(rig_join(rig, "welcome"), 100, 4, 100);
    rig_finish(rig);
}

/* Two blocks high, round the origin. */
static void build_wall(Rig *rig, int radius) {
    for (int side = -radius; side <= radius; side += 2 * radius) {
        rig_do(rig, "fill %d 4 %d %d 5 %d stone", -radius, side, radius, side);
        rig_do(rig, "fill %d 4 %d %d 5 %d stone", side, -radius, side, radius);
    }
}

static int distance_of(const Actor *actor) {
    return MAX_OF(abs(feet_of(actor).x), abs(feet_of(actor).z));
}

TEST(nor_in_a_wide_one) {
    Rig *rig = rig_start(FLAT, NULL);
    build_wall(rig, 100);
    Actor *ada = rig_join(rig, "ada");
    assert_int_equal(distance_of(ada), 100);
    rig_do(rig, "fill 100 4 37 100 5 37 air");
    assert_at(rig_join(rig, "gateway"), 0, 4, 0);

    /* Its walls are in chunks that nobody has changed. */
    rig_do(rig, "fill -48 2 -48 47 3 47 air");
    Actor *bo = rig_join(rig, "bo");
    assert_in_range(distance_of(bo), 48, 55);
    assert_int_equal(feet_of(bo).y, 4);

    rig_do(rig, "area add north -90 -90 90 -40 ada");
    actor_stand(bo, AT(0, 2, 0));
    assert_done(type(bo, "/stuck"));
    rig_ticks(rig, 170);
    assert_in_range(distance_of(bo), 48, 55);
    assert_true(feet_of(bo).z > -40 && feet_of(bo).y == 4);
    rig_do(rig, "area add spawn -5 -5 5 5");
    assert_at(rig_join(rig, "hosted"), 0, 2, 0);
    rig_finish(rig);
}

TEST(whoever_comes_back_to_find_the_land_claimed_is_told_of_stuck) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *eve = rig_join(rig, "eve");
    actor_stand(ada, AT(50, 4, 50));
    actor_leave(ada);
    actor_stand(eve, AT(52, 4, 52));
    assert_done(type(eve, "/area add cage 45 45 55 55"));
    assert_int_equal(times_told(rig_join(rig, "ada"), "type /stuck"), 1);
    actor_leave(eve);
    assert_int_equal(times_told(rig_join(rig, "eve"), "type /stuck"), 0);
    rig_finish(rig);
}

TEST(stuck_takes_those_who_stay_put_to_the_spawn_once_in_a_while) {
    Rig *rig = rig_start(FLAT "--default-role guest", NULL);
    Actor *bo = rig_join(rig, "bo");
    actor_stand(bo, AT(200, 4, 0));
    assert_done(type(bo, "/stuck"));
    hold(bo, HAMLET_FORWARD, 20);
    rig_ticks(rig, 200);
    assert_int_equal(times_told(bo, "You have moved"), 1);
    assert_true(feet_of(bo).x > 200);

    assert_done(type(bo, "/stuck"));
    assert_string_equal(type(bo, "/stuck"), "busy");
    rig_ticks(rig, 100);
    assert_true(feet_of(bo).x > 200);
    rig_ticks(rig, 80);
    assert_at(bo, 0, 4, 0);
    actor_leave(bo);
    bo = rig_join(rig, "bo");
    assert_string_equal(type(bo, "/stuck"), "too_soon");
    rig->sim->real_tick += 300 * TICKS_PER_SECOND;
    assert_done(type(bo, "/stuck"));
    assert_contains(rig_ask(rig, "stuck"), "for players");
    rig_finish(rig);
}

TEST(the_border_holds_players_and_their_water_and_traps_nobody_outside) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *bo = rig_join(rig, "bo");
    actor_stand(bo, AT(-26, 4, 0));
    assert_done(type(bo, "/sethome"));
    assert_contains(rig_ask(rig, "border set 500 0 20"), "the spawn");
    rig_do(rig, "border set 0 0 20");
    rig_restart(rig);
    bo = rig_join(rig, "bo");
    assert_string_equal(actor_dig(bo, AT(-25, 3, 0)), "protected");
    hold(bo, HAMLET_FORWARD | HAMLET_SPRINT, 190);
    assert_at(bo, 20, 4, 0);
    assert_int_equal(times_told(bo, "beyond the border"), 1);
    hold(bo, HAMLET_FORWARD, 40);
    hold(bo, 0, 10);
    assert_at(bo, 20, 4, 0);
    assert_int_equal(times_told(bo, "reached the border"), 1);
    assert_string_equal(actor_place(bo, AT(21, 4, 2), "stone"), "protected");
    assert_contains(bo->verdict.text, "beyond the border");
    assert_string_equal(type(bo, "/home"), "protected");
    assert_string_equal(type(bo, "/area add edge 17 -2 21 2"), "not_allowed");
    assert_done(actor_place(bo, AT(20, 4, 3), "water"));
    rig_ticks(rig, 30);
    assert_contains(rig_block(rig, AT(19, 4, 3)), "water");
    assert_string_equal(rig_block(rig, AT(21, 4, 3)), "air");
    rig_do(rig, "border remove");
    hold(bo, HAMLET_FORWARD, 30);
    assert_true(feet_of(bo).x > 21);
    rig_finish(rig);
}

TEST(a_spectator_flies_unseen_touches_nothing_and_comes_back) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *mod = rig_join(rig, "mod");
    rig_do(rig, "role mod moderator");
    rig_do(rig, "setblock 5 4 3 chest");
    actor_give(mod, "coal", 1);
    actor_stand(mod, AT(-7, 4, 2));
    assert_done(type(mod, "/spectate"));
    rig_restart(rig);
    mod = rig_join(rig, "mod");
    Actor *bo = rig_join(rig, "bo");
    actor_give(bo, "stone", 2);
    assert_done(actor_drop(bo, "stone", 1));
    actor_stand(bo, AT(3, 4, 0));
    actor_leave(bo);
    actor_stand(mod, AT(1, 4, 0));
    bo = rig_join(rig, "bo");
    rig_ticks(rig, 5);
    assert_int_equal(hamlet_entities(bo->client, NULL, 0), 0);
    assert_int_equal(hamlet_entities(mod->client, NULL, 0), 1);
    assert_int_equal(actor_count(mod, "stone"), 0);
    assert_string_equal(actor_dig(mod, AT(1, 3, 2)), "not_allowed");
    assert_string_equal(actor_use(mod, AT(5, 4, 3)), "not_allowed");
    assert_string_equal(actor_drop(mod, "coal", 1), "not_allowed");
    assert_done(actor_place(bo, AT(1, 4, 0), "stone"));
    hold(mod, HAMLET_FLY | HAMLET_JUMP, 40);
    rig_ticks(rig, 80);
    assert_true(feet_of(mod).y >= 12);
    assert_done(type(mod, "/spectate"));
    rig_ticks(rig, 5);
    assert_at(mod, -7, 4, 2);
    assert_int_equal(hamlet_entities(bo->client, NULL, 0), 1);
    hold(mod, HAMLET_FLY | HAMLET_JUMP, 40);
    assert_true(feet_of(mod).y <= 5);

    assert_done(type(mod, "/spectate"));
    actor_stand(mod, AT(90, 4, 90));
    rig_do(rig, "role mod player");
    rig_ticks(rig, 40);
    assert_at(mod, -7, 4, 2);
    assert_false(mod->session->player->entity.is_spectator);
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fill_lifts_whoever_it_buries_before_it_replies),
        cmocka_unit_test(nobody_is_lifted_through_a_ceiling_into_a_base),
        cmocka_unit_test(a_newcomer_arrives_in_no_pit_cage_or_private_area),
        cmocka_unit_test(nor_in_a_wide_one),
        cmocka_unit_test(whoever_comes_back_to_find_the_land_claimed_is_told_of_stuck),
        cmocka_unit_test(stuck_takes_those_who_stay_put_to_the_spawn_once_in_a_while),
        cmocka_unit_test(the_border_holds_players_and_their_water_and_traps_nobody_outside),
        cmocka_unit_test(a_spectator_flies_unseen_touches_nothing_and_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
