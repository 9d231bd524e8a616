/* What a player hears, and when. */
#include "server/stream/effects.h"
#include "tests/unit/play/building.h"
#include "tests/unit/sound/ear.h"

static Rig *rig;
static Actor *ada;
static Ear *ear;

static void listen_for(int ticks) {
    for (int i = 0; i < ticks; i++) {
        ear_listen(ear);
        rig_ticks(rig, 1);
    }
}

/* Ada stands on grass at 0, 4, 0, and looks north. */
static int start(void **state) {
    (void)state;
    rig = rig_start(SURVIVAL, NULL);
    ada = rig_join(rig, "ada");
    actor_view(ada, 2, 0);
    while (hamlet_fetch(ada->client, "sounds/table")) {
        rig_ticks(rig, 1);
    }
    ear = ear_create(ada->client);
    listen_for(5);
    assert_int_equal(ear_shots(ear, "").count, 0);
    return 0;
}

static int finish(void **state) {
    (void)state;
    ear_free(ear);
    rig_finish(rig);
    return 0;
}

/* Without hearing of it. */
static void arrange(const char *command) {
    rig_do(rig, "%s", command);
    listen_for(15);
    ear_forget(ear);
}

static void walk(int32_t buttons, int ticks) {
    ear_forget(ear);
    ear_hold(ear, buttons);
    listen_for(ticks);
    ear_hold(ear, 0);
}

TEST(steps_have_the_floors_sound_and_sneaking_is_quiet) {
    walk(HAMLET_FORWARD, 40);
    Heard walking = ear_shots(ear, "grass_step");
    assert_in_range(walking.count, 4, 6);
    assert_int_equal(ear_shots(ear, "").count, walking.count);
    assert_true(ear_shots(ear, "grass_step.1").count && ear_shots(ear, "grass_step.2").count);
    assert_float_equal(walking.left, walking.right, 1e-6);

    walk(HAMLET_FORWARD | HAMLET_SNEAK, 60);
    assert_in_range(ear_shots(ear, "").count, 2, 3);
    assert_true(ear_shots(ear, "").left < walking.left * 0.6);

    arrange("fill 0 3 -10 0 3 -20 planks");
    walk(HAMLET_FORWARD, 20);
    assert_in_range(ear_shots(ear, "wood_step").count, 2, 3);
    arrange("fill 0 4 -10 0 4 -30 carpet");
    walk(HAMLET_FORWARD, 20);
    assert_in_range(ear_shots(ear, "sand_step").count, 2, 3);
    walk(0, 40);
    assert_in_range(ear_shots(ear, "").count, 0, 1);
}

TEST(a_longer_fall_lands_louder_and_water_splashes) {
    walk(HAMLET_JUMP, 1);
    listen_for(20);
    Heard hop = ear_shots(ear, "");
    assert_int_equal(hop.count, 1);
    rig_do(rig, "tp ada 0.5 12 0.5");
    walk(0, 40);
    assert_int_equal(ear_shots(ear, "").count, 2); /* it hurts too */
    assert_int_equal(ear_shots(ear, "grass_step").count, 1);
    assert_true(ear_shots(ear, "grass_step").left > 1.5 * hop.left);

    arrange("fill -1 2 1 1 3 -12 water");
    rig_do(rig, "tp ada 0.5 7 0.5");
    walk(0, 30);
    assert_int_equal(ear_shots(ear, "splash").count, 1);
    walk(HAMLET_FORWARD, 40);
    assert_in_range(ear_shots(ear, "swim").count, 2, 3);
    assert_int_equal(ear_shots(ear, "").count, ear_shots(ear, "swim").count);
}

TEST(digging_strikes_until_the_block_breaks_and_placing_sounds_once) {
    arrange("setblock 0 5 -2 planks");
    ear_attack(ear, true);
    listen_for(60);
    ear_attack(ear, false);
    assert_in_range(ear_shots(ear, "wood_step").count, 8, 10);
    assert_int_equal(ear_shots(ear, "wood_break").count, 1);

    ear_forget(ear);
    assert_done(actor_place(ada, AT(0, 4, -2), "planks"));
    listen_for(5);
    assert_int_equal(ear_shots(ear, "").count, 1);
    assert_int_equal(ear_shots(ear, "wood_step").count, 1);
}

TEST(a_hoe_is_heard_in_the_own_hand) {
    actor_give(ada, "wooden_hoe", 1);
    ear_look(ear, 0, -45);
    listen_for(2);
    ear_use(ear);
    listen_for(5);
    assert_contains(actor_block(ada, AT(0, 3, -2)), "farmland");
    assert_int_equal(ear_shots(ear, "gravel_step").count, 1);
}

TEST(a_door_opens_and_shuts_once_for_both_halves_on_its_own_side) {
    arrange("setblock 3 4 0 door");
    assert_done(actor_use(ada, AT(3, 4, 0)));
    listen_for(5);
    Heard opened = ear_shots(ear, "door_open");
    assert_int_equal(opened.count, 1);
    assert_true(opened.right > 2 * opened.left);

    ear_look(ear, 180, 0);
    assert_done(actor_use(ada, AT(3, 4, 0)));
    listen_for(5);
    Heard shut = ear_shots(ear, "door_shut");
    assert_true(shut.left > 2 * shut.right);
    assert_int_equal(ear_shots(ear, "").count, 2);
}

TEST(changes_fade_with_distance_and_many_are_no_din) {
    double before = 1;
    for (int z = -2; z >= -18; z -= 8) {
        rig_do(rig, "setblock 0 5 %d stone", z);
        listen_for(10);
        assert_true(ear_shots(ear, "stone_step").left < before * 0.75);
        before = ear_shots(ear, "stone_step").left;
    }
    rig_do(rig, "setblock 0 5 -24 stone");
    listen_for(10);
    assert_int_equal(ear_shots(ear, "").count, 3);

    ear_forget(ear);
    rig_do(rig, "fill 2 4 2 9 9 9 glass");
    listen_for(20);
    assert_int_equal(ear_shots(ear, "").count, 1);

    ear_forget(ear);
    for (int i = 0; i < 40; i++) {
        rig_set_block(rig, AT(2, 4, 2), i % 2 ? block_id("glass") : BLOCK_AIR);
        listen_for(1);
    }
    assert_in_range(ear_shots(ear, "").count, 10, 13);
}

TEST(another_players_steps_come_from_where_they_are) {
    Actor *bob = rig_join(rig, "bob");
    actor_stand(bob, AT(-5, 4, 4));
    listen_for(15);
    ear_forget(ear);
    for (int i = 0; i < 30; i++) {
        hamlet_step(bob->client, HAMLET_FORWARD, 0, 0);
        listen_for(1);
    }
    Heard steps = ear_shots(ear, "grass_step");
    assert_in_range(steps.count, 3, 4);
    assert_true(steps.left > 2 * steps.right);
}

TEST(a_flood_is_one_loop_that_ends_with_it) {
    arrange("setblock 0 3 2 water");
    assert_int_equal(ear_loops(ear, "").count, 0);
    rig_do(rig, "setblock 0 3 2 dirt");
    arrange("setblock 11 4 0 water");
    listen_for(50);
    Heard flow = ear_loops(ear, "water");
    assert_int_equal(flow.count, 1);
    assert_true(flow.right > 0.05 && flow.right > 2 * flow.left);
    rig_do(rig, "setblock 11 4 0 air");
    listen_for(120);
    assert_int_equal(ear_loops(ear, "").count + ear_shots(ear, "").count, 0);
}

static void light_furnace(BlockPos at) {
    rig_do(rig, "setblock %d %d %d furnace", XYZ(at));
    actor_give(ada, "clay", 1);
    actor_give(ada, "coal", 1);
    assert_done(actor_use(ada, at));
    assert_done(actor_put(ada, "clay", 1));
    assert_done(actor_fuel(ada, "coal", 1));
}

TEST(the_nearest_four_at_work_are_heard_while_they_work) {
    for (int x = -2; x <= 3; x++) {
        light_furnace(AT(x, 4, -3));
    }
    listen_for(15);
    assert_int_equal(ear_loops(ear, "fire").count, 4);
    assert_int_equal(ear_loops(ear, "").count, 4);
    listen_for(130);
    assert_int_equal(ear_loops(ear, "").count, 0);
}

TEST(a_machine_has_its_own_sound) {
    Site site = {"crusher", {8, 5, 0}, FACE_SOUTH};
    rig_do(rig, "mode ada creative");
    site_form(ada, site);
    actor_give(ada, "iron_ore", 9);
    actor_give(ada, "coal", 1);
    assert_done(actor_use(ada, site.trigger));
    assert_done(actor_put(ada, "iron_ore", 9));
    listen_for(10);
    assert_int_equal(ear_loops(ear, "").count, 0);
    assert_done(actor_fuel(ada, "coal", 1));
    listen_for(20);
    assert_true(ear_loops(ear, "crusher").left > 0.5);
}

static Heard mods_sound(bool is_placed, int64_t east, int64_t volume) {
    ear_forget(ear);
    effects_play(rig->sim, NULL,
                 &(SoundMessage){"bow", is_placed, {east * UNIT, (int64_t)5 * UNIT}, volume, 100});
    listen_for(3);
    return ear_shots(ear, "bow");
}

TEST(a_mods_sound_comes_once_from_its_side_and_a_loud_one_from_afar) {
    Heard near = mods_sound(true, 10, 100), far = mods_sound(true, 40, 400);
    assert_true(near.count == 1 && near.right > 2 * near.left);
    assert_float_equal(far.right, near.right, 0.03);
    Heard own = mods_sound(false, 10, 400), quiet = mods_sound(false, 10, 50);
    assert_float_equal(own.left, own.right, 1e-6);
    assert_float_equal(own.left, (2 * quiet.left), 1e-6);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(steps_have_the_floors_sound_and_sneaking_is_quiet),
        CASE(a_longer_fall_lands_louder_and_water_splashes),
        CASE(digging_strikes_until_the_block_breaks_and_placing_sounds_once),
        CASE(a_hoe_is_heard_in_the_own_hand),
        CASE(a_door_opens_and_shuts_once_for_both_halves_on_its_own_side),
        CASE(changes_fade_with_distance_and_many_are_no_din),
        CASE(another_players_steps_come_from_where_they_are),
        CASE(a_flood_is_one_loop_that_ends_with_it),
        CASE(the_nearest_four_at_work_are_heard_while_they_work),
        CASE(a_machine_has_its_own_sound),
        CASE(a_mods_sound_comes_once_from_its_side_and_a_loud_one_from_afar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
