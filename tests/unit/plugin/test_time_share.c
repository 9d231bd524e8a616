/* The plugins' share of the time, with calls whose lengths are given. */
#include "server/plugin/time_share.h"
#include "tests/support/testing.h"

enum { TICKS = 2000, SLOW_US = 50000, QUICK_US = 100, PLUGINS = 6 };

static TimeShare share;
static TimeDebtor debtors[PLUGINS];

/* Returns the time that it took. */
static int64_t call(int plugin, uint32_t player, int64_t us) {
    if (!time_share_allows(&share, &debtors[plugin], player)) {
        return 0;
    }
    time_share_charge(&share, &debtors[plugin], player, us);
    return us;
}

static int64_t take_all(int plugin, uint32_t player) {
    int64_t total_us = 0;
    while (call(plugin, player, SLOW_US)) {
        total_us += SLOW_US;
    }
    return total_us;
}

static int forget(void **state) {
    (void)state;
    for (int i = 0; i < PLUGINS; i++) {
        time_share_leave(&share, &debtors[i]);
        debtors[i] = (TimeDebtor){0};
    }
    time_share_free(&share);
    return 0;
}

TEST(busy_plugins_split_one_share_evenly_and_a_quick_one_never_waits) {
    int64_t taken_us[PLUGINS] = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 1; i < PLUGINS; i++) {
            taken_us[i] += take_all(i, 0);
        }
        assert_int_equal(call(0, 1, QUICK_US), QUICK_US);
        time_share_tick(&share);
    }
    int64_t part_us = (int64_t)TICKS * (SHARE_PER_TICK_US - QUICK_US) / (PLUGINS - 1);
    for (int i = 1; i < PLUGINS; i++) {
        assert_in_range(taken_us[i], part_us, part_us + 2 * (int64_t)SLOW_US);
    }
}

TEST(one_plugin_may_use_what_the_others_leave) {
    for (int tick = 0; tick < TICKS; tick++) {
        assert_true(call(0, 0, SHARE_PER_TICK_US - QUICK_US));
        assert_true(call(1, 0, QUICK_US));
        time_share_tick(&share);
    }
}

TEST(greedy_players_and_timers_get_nobody_else_refused) {
    for (int tick = 0; tick < TICKS; tick++) {
        for (uint32_t greedy = 0; greedy <= 8; greedy++) {
            take_all(0, greedy);
        }
        for (uint32_t honest = 100; honest < 120; honest++) {
            assert_true(call(0, honest, QUICK_US) && call(0, honest, QUICK_US));
        }
        time_share_tick(&share);
    }
}

TEST(a_greedy_crowd_gets_the_share_in_small_pieces_and_shuts_nobody_out) {
    enum { CROWD = 60 };
    int64_t taken_us = 0;
    int refusals = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        int64_t before_us = taken_us;
        for (uint32_t player = 1; player <= CROWD; player++) {
            taken_us += take_all(0, player);
        }
        assert_true(taken_us - before_us <= (tick ? CREDIT_US : OVERDRAWN_US));
        refusals += !call(0, CROWD + 1, QUICK_US);
        assert_true(call(1, 1, QUICK_US));
        time_share_tick(&share);
    }
    int64_t credit_us = CREDIT_US + (int64_t)CROWD * SLOW_US;
    assert_true(taken_us <= (int64_t)TICKS * SHARE_PER_TICK_US + credit_us);
    assert_in_range(refusals, 1, TICKS / 4);
    for (int tick = 0; tick <= credit_us / SHARE_PER_TICK_US; tick++) {
        time_share_tick(&share);
    }
    assert_int_equal(debtors[0].total_us, 0);
    assert_int_equal(share.owing.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(busy_plugins_split_one_share_evenly_and_a_quick_one_never_waits,
                                  forget),
        cmocka_unit_test_teardown(one_plugin_may_use_what_the_others_leave, forget),
        cmocka_unit_test_teardown(greedy_players_and_timers_get_nobody_else_refused, forget),
        cmocka_unit_test_teardown(
            a_greedy_crowd_gets_the_share_in_small_pieces_and_shuts_nobody_out, forget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
