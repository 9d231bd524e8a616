#include "client/play/game/touch.h"
#include "tests/support/testing.h"

#define BIT(action) ((uint64_t)1 << (action))

static const Pad world = {520, 240, .in_world = true, .now_ms = 1};
static const Pad screen = {520, 240, .can_close = true, .now_ms = 1};

static void press(Touch *touch, const Pad *pad, int id, Action action) {
    TouchButton buttons[TOUCH_BUTTONS_MAX];
    for (int i = touch_buttons(pad, buttons) - 1; i >= 0; i--) {
        if (buttons[i].action == action) {
            touch_take(touch, pad, EVENT_TOUCH_DOWN, id, buttons[i].x + 1, buttons[i].y + 1);
        }
    }
}

static void test_the_stick_has_eight_ways_a_rest_and_a_sprint(void **state) {
    (void)state;
    static const struct {
        int right, down;
        uint64_t held;
    } cases[] = {{2, -3, 0},
                 {3, -20, BIT(ACTION_FORWARD)},
                 {-15, -15, BIT(ACTION_FORWARD) | BIT(ACTION_LEFT)},
                 {60, 10, BIT(ACTION_RIGHT)},
                 {0, 20, BIT(ACTION_BACK)},
                 {0, -50, BIT(ACTION_FORWARD) | BIT(ACTION_SPRINT)}};
    Touch touch = {0};
    touch_take(&touch, &world, EVENT_TOUCH_DOWN, 7, 80, 150);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        touch_take(&touch, &world, EVENT_TOUCH_MOVE, 7, 80 + cases[i].right, 150 + cases[i].down);
        assert_int_equal(touch_held(&touch, &world), cases[i].held);
    }
    assert_int_equal(touch_held(&touch, &screen), 0);
    touch_take(&touch, &world, EVENT_TOUCH_UP, 7, 80, 100);
    assert_int_equal(touch_held(&touch, &world), 0);
}

static void test_the_thumb_that_opens_a_chest_clicks_nothing_in_it(void **state) {
    (void)state;
    Touch touch = {0};
    press(&touch, &world, 1, ACTION_USE);
    assert_int_equal(touch_held(&touch, &world), BIT(ACTION_USE));
    assert_false(touch_take(&touch, &screen, EVENT_TOUCH_UP, 1, 480, 150).clicks);
}

static void test_a_screen_tells_a_tap_a_long_press_and_a_drag_apart(void **state) {
    (void)state;
    Touch touch = {0};
    Pad later = screen;
    later.now_ms += 600;
    touch_take(&touch, &screen, EVENT_TOUCH_DOWN, 1, 100, 100);
    Stroke tap = touch_take(&touch, &screen, EVENT_TOUCH_UP, 1, 103, 102);
    assert_true(tap.clicks && tap.x == 100 && tap.y == 100);

    touch_take(&touch, &screen, EVENT_TOUCH_DOWN, 1, 100, 100);
    assert_false(touch_wait(&touch, &screen).clicks_right);
    assert_true(touch_wait(&touch, &later).clicks_right);
    assert_false(touch_wait(&touch, &later).clicks_right);
    assert_false(touch_take(&touch, &later, EVENT_TOUCH_UP, 1, 100, 100).clicks);

    touch_take(&touch, &screen, EVENT_TOUCH_DOWN, 1, 100, 100);
    assert_int_equal(touch_take(&touch, &screen, EVENT_TOUCH_MOVE, 1, 100, 60).wheel, -2);
    assert_false(touch_wait(&touch, &later).clicks_right);
    assert_false(touch_take(&touch, &later, EVENT_TOUCH_UP, 1, 100, 100).clicks);
}

static void test_sneaking_stays_on_but_sinking_does_not(void **state) {
    (void)state;
    for (int flying = 0; flying < 2; flying++) {
        Touch touch = {0};
        Pad pad = world;
        pad.flying = flying;
        press(&touch, &pad, 1, ACTION_SNEAK);
        assert_int_equal(touch_held(&touch, &pad), BIT(ACTION_SNEAK));
        touch_take(&touch, &pad, EVENT_TOUCH_UP, 1, 0, 0);
        assert_int_equal(touch_held(&touch, &pad), flying ? 0 : BIT(ACTION_SNEAK));
    }
}

static void test_a_palm_full_of_fingers_leaves_nothing_held(void **state) {
    (void)state;
    Touch touch = {0};
    for (int id = 0; id < 2 * FINGERS_MAX; id++) {
        press(&touch, &world, id / 2 * 2, ACTION_DIG); /* some come down twice */
        press(&touch, &world, id, ACTION_JUMP);
    }
    for (int id = 0; id < 2 * FINGERS_MAX; id++) {
        touch_take(&touch, &world, EVENT_TOUCH_UP, id, 0, 0);
    }
    assert_int_equal(touch_held(&touch, &world), 0);
}

static void test_buttons_fit_every_screen_and_never_overlap(void **state) {
    (void)state;
    static const int sizes[][2] = {{400, 240}, {520, 240}, {400, 300},  {240, 520},
                                   {260, 500}, {400, 800}, {1040, 480}, {533, 400}};
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        Pad pad = {sizes[size][0], sizes[size][1], .in_world = true};
        TouchButton buttons[TOUCH_BUTTONS_MAX];
        int count = touch_buttons(&pad, buttons);
        for (const TouchButton *a = buttons; a < buttons + count; a++) {
            assert_in_range(a->x, 0, pad.width - a->width);
            assert_in_range(a->y, 0, pad.height - a->height);
            for (const TouchButton *b = buttons; b < a; b++) {
                assert_true(a->x >= b->x + b->width || b->x >= a->x + a->width ||
                            a->y >= b->y + b->height || b->y >= a->y + a->height);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_stick_has_eight_ways_a_rest_and_a_sprint),
        cmocka_unit_test(test_the_thumb_that_opens_a_chest_clicks_nothing_in_it),
        cmocka_unit_test(test_a_screen_tells_a_tap_a_long_press_and_a_drag_apart),
        cmocka_unit_test(test_sneaking_stays_on_but_sinking_does_not),
        cmocka_unit_test(test_a_palm_full_of_fingers_leaves_nothing_held),
        cmocka_unit_test(test_buttons_fit_every_screen_and_never_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
