/* The own body, and the others'. */
#include <math.h>

#include "tests/unit/client/playing.h"

static void press(Game *game, int32_t button, bool down) {
    body_press(&game->player.body, &game->player.session, button, down);
}

static void tap(Game *game, int32_t button) {
    press(game, button, true);
    press(game, button, false);
}

TEST(a_turn_wraps_round_and_stops_at_the_zenith) {
    Body body = {0};
    double way[3];
    body_turn(&body, -450, 0);
    body_direction(&body, way);
    assert_float_equal(body.yaw, 270, 0.001);
    assert_float_equal(way[0], -1, 0.001);
    assert_int_equal(body_heading(&body), HAMLET_WEST);
    body_turn(&body, 80, 200);
    assert_float_equal(body.pitch, 90, 0.001);
    assert_int_equal(body_heading(&body), HAMLET_NORTH);
}

TEST(a_tap_between_steps_counts_and_a_double_one_sprints) {
    host_start("survival");
    Game *ada = play_join("ada", false);
    const Body *body = &ada->player.body;
    tap(ada, HAMLET_FORWARD);
    play_ticks(10);
    assert_true(body->motion.feet[2] < 0.5 && body->motion.feet[2] > 0);

    press(ada, HAMLET_FORWARD, true);
    play_ticks(10);
    assert_false(body->sprinting);
    double walking = -body->motion.velocity[2];
    press(ada, HAMLET_FORWARD, false);
    tap(ada, HAMLET_FORWARD);
    press(ada, HAMLET_FORWARD, true);
    play_ticks(10);
    assert_true(-body->motion.velocity[2] > 1.2 * walking);
    press(ada, HAMLET_SNEAK, true);
    play_ticks(1);
    assert_false(body->sprinting);
    assert_float_equal(body->eye[1], (4 + EYE_BLOCKS), 0.001);
    play_finish();
}

TEST(two_jumps_fly_only_in_creative_and_sinking_to_the_ground_lands) {
    host_start("survival");
    Game *ada = play_join("ada", false);
    const Body *body = &ada->player.body;
    tap(ada, HAMLET_JUMP);
    tap(ada, HAMLET_JUMP);
    play_ticks(20);
    assert_false(body->flying);

    host_do("mode ada creative");
    play_ticks(2);
    tap(ada, HAMLET_JUMP);
    press(ada, HAMLET_JUMP, true);
    play_ticks(15);
    press(ada, HAMLET_JUMP, false);
    play_ticks(20);
    assert_true(body->motion.feet[1] > 6);
    press(ada, HAMLET_SNEAK, true);
    play_ticks(40);
    assert_false(body->flying);
    assert_float_equal(body->motion.feet[1], 4, 0.001);
    play_finish();
}

TEST(another_player_glides_a_short_way_and_jumps_a_long_one) {
    host_start("creative");
    Game *ada = play_join("ada", false), *bo = play_join("bo", false);
    const HamletEntity *shown = &ada->crowd.members[0].shown;
    assert_int_equal(ada->crowd.count, 1);
    assert_string_equal(shown->name, "bo");

    bool was_between = false;
    host_do("tp bo -5.5 4 0.5");
    for (int tick = 0; tick < 20; tick++) {
        play_ticks(1);
        was_between |= shown->feet[0] < 0 && shown->feet[0] > -5;
    }
    assert_true(was_between);
    assert_float_equal(shown->feet[0], -5.5, 0.05);

    host_do("tp bo 14.5 4 0.5");
    for (int tick = 0; tick < 10; tick++) {
        play_ticks(1);
        assert_true(shown->feet[0] < -5 || shown->feet[0] > 14);
    }
    assert_float_equal(shown->feet[0], 14.5, 0.05);
    play_leave(bo);
    play_ticks(2);
    assert_int_equal(ada->crowd.count, 0);
    play_finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_wraps_round_and_stops_at_the_zenith),
        cmocka_unit_test(a_tap_between_steps_counts_and_a_double_one_sprints),
        cmocka_unit_test(two_jumps_fly_only_in_creative_and_sinking_to_the_ground_lands),
        cmocka_unit_test(another_player_glides_a_short_way_and_jumps_a_long_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
