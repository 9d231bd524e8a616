#include "base/memory.h"
#include "base/numbers.h"
#include "client/play/game/reconnect.h"
#include "tests/unit/client/client_testing.h"

enum { START_MS = 1000, HOUR_MS = 3600000 };

static Reconnect playing(uint64_t seed, bool is_far) {
    Reconnect reconnect = {seed};
    reconnect_note_join(&reconnect, is_far, START_MS);
    return reconnect;
}

/* Returns how long it waits. */
static uint64_t lose(Reconnect *reconnect, const char *code, uint64_t now_ms) {
    assert_true(reconnect_plan(reconnect, code, true, now_ms));
    return reconnect->due_ms - now_ms;
}

TEST(a_player_who_never_got_in_is_told_so_at_once) {
    Reconnect reconnect = {1};
    assert_false(reconnect_plan(&reconnect, "no_answer", true, START_MS));
    assert_false(reconnect_plan(&reconnect, "disconnected", true, START_MS));
}

TEST(nobody_comes_back_against_a_decision) {
    static const char *const codes[] = {
        "kicked",      "banned",       "replaced",   "not_allowed",   "server_key_changed",
        "cancelled",   "name_taken",   "bad_server", "wrong_version", "ticket_needed",
        "bad_message", "a_later_code", "",           "own_files"};
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        Reconnect in_play = playing(i, false), on_the_way = in_play;
        lose(&on_the_way, "stopping", HOUR_MS);
        assert_false(reconnect_plan(&in_play, codes[i], true, HOUR_MS));
        assert_false(reconnect_plan(&on_the_way, codes[i], false, HOUR_MS));
    }
}

TEST(too_fast_is_a_kick_in_play_but_only_a_delay_on_the_way_back) {
    Reconnect reconnect = playing(1, false);
    assert_false(reconnect_plan(&reconnect, "too_fast", true, HOUR_MS));
    lose(&reconnect, "disconnected", HOUR_MS);
    lose(&reconnect, "too_fast", HOUR_MS);
    lose(&reconnect, "server_full", HOUR_MS);
    lose(&reconnect, "unknown_host", HOUR_MS);
    assert_int_equal(reconnect.tries, 4);
}

TEST(waits_double_up_to_a_limit_and_then_it_gives_up) {
    Reconnect reconnect = playing(7, false);
    uint64_t longest = 1000;
    for (int try = 1; try <= RECONNECT_TRIES_MAX; try++) {
        uint64_t wait = lose(&reconnect, try == 1 ? "stopping" : "no_answer", HOUR_MS);
        assert_in_range(wait, longest / 2, longest);
        assert_int_equal(reconnect.tries, try);
        longest = MIN_OF(2 * longest, RECONNECT_WAIT_MAX_MS);
    }
    assert_true(reconnect_plan(&reconnect, "no_answer", false, HOUR_MS));
    assert_false(reconnect_plan(&reconnect, "no_answer", true, HOUR_MS));
}

TEST(the_players_of_a_restarted_server_are_spread_out) {
    int in_each_tenth[5] = {0};
    for (uint64_t seed = 0; seed < 500; seed++) {
        Reconnect reconnect = playing(seed, false);
        in_each_tenth[(lose(&reconnect, "stopping", HOUR_MS) - 501) / 100]++;
    }
    for (size_t i = 0; i < COUNT_OF(in_each_tenth); i++) {
        assert_in_range(in_each_tenth[i], 60, 140);
    }
}

TEST(only_a_connection_that_lasts_makes_the_waits_short_again) {
    Reconnect reconnect = playing(3, false);
    for (int i = 0; i < 5; i++) {
        lose(&reconnect, "disconnected", START_MS + 100);
        reconnect_note_join(&reconnect, false, START_MS);
    }
    assert_true(lose(&reconnect, "disconnected", START_MS + 100) > RECONNECT_WAIT_MAX_MS / 2);
    assert_int_equal(reconnect.tries, 1);
    reconnect_note_join(&reconnect, false, START_MS);
    assert_true(lose(&reconnect, "disconnected", HOUR_MS) <= 1000);
}

TEST(a_far_world_is_tried_first_and_then_in_turn_with_the_first) {
    Reconnect reconnect = playing(1, true);
    for (const char *where = "fff1f1f"; *where; where++) {
        lose(&reconnect, reconnect.tries ? "no_answer" : "disconnected", HOUR_MS);
        assert_int_equal(reconnect.goes_far, *where == 'f');
    }
}

TEST(a_world_for_ticket_holders_leads_to_the_first_at_once) {
    Reconnect reconnect = playing(1, true);
    lose(&reconnect, "stopping", HOUR_MS);
    assert_int_equal(lose(&reconnect, "ticket_needed", HOUR_MS), 0);
    for (int i = 0; i < 6; i++) {
        assert_false(reconnect.goes_far);
        lose(&reconnect, "no_answer", HOUR_MS);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_who_never_got_in_is_told_so_at_once),
        cmocka_unit_test(nobody_comes_back_against_a_decision),
        cmocka_unit_test(too_fast_is_a_kick_in_play_but_only_a_delay_on_the_way_back),
        cmocka_unit_test(waits_double_up_to_a_limit_and_then_it_gives_up),
        cmocka_unit_test(the_players_of_a_restarted_server_are_spread_out),
        cmocka_unit_test(only_a_connection_that_lasts_makes_the_waits_short_again),
        cmocka_unit_test(a_far_world_is_tried_first_and_then_in_turn_with_the_first),
        cmocka_unit_test(a_world_for_ticket_holders_leads_to_the_first_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
