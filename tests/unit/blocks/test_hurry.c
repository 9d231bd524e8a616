/* The command `tick`, and `cancel`. */
#include "server/sim/daytime.h"
#include "server/sim/ticking.h"
#include "tests/unit/play/rig.h"

TEST(the_world_hurries_round_a_player_who_has_just_come) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "setblock 900 4 900 water");
    uint64_t age = rig->sim->tick, real = rig->sim->real_tick;
    int time = daytime_now(rig->sim);
    Terminal terminal = {&rig->frame.shell, .input_ended = true};
    buffer_append_text(&terminal.input, "tp ada 910 4 910\ntick 30000\n");
    for (int replies = 0; replies < 2;) {
        json_t *reply = terminal_advance(&terminal);
        replies += reply != NULL;
        json_decref(reply);
        rig_exchange(rig);
    }
    terminal_free(&terminal);
    assert_int_equal(rig->sim->tick, age + 30000);
    assert_int_equal(rig->sim->real_tick, real);
    assert_int_equal(daytime_now(rig->sim), (time + 6000) % DAY_TICKS);
    assert_contains(rig_block(rig, AT(902, 4, 900)), "water");
    assert_int_not_equal(rig_stored_block(rig, AT(902, 4, 900)), BLOCK_AIR);
    rig_ticks(rig, 1);
    HamletStatus status;
    hamlet_status(ada->client, &status);
    assert_in_range(status.time_of_day, daytime_now(rig->sim) - 2, daytime_now(rig->sim) + 40);

    rig_restart(rig);
    assert_true(rig->sim->tick > age + 30000);
    assert_contains(rig_ask(rig, "tick 1000001"), "1000000");
    assert_contains(rig_ask(rig, "tick 0"), "usage");
    rig_finish(rig);
}

TEST(players_waits_keep_to_real_time) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    assert_string_equal(actor_await(ada, hamlet_say(ada->client, "/tpa bo")), "");
    assert_contains(rig_ask(rig, "tick 48000"), "\"ticks\":48000");
    assert_string_equal(rig->words, "The world ran for 48000 ticks.");
    assert_string_equal(actor_await(bo, hamlet_say(bo->client, "/tpaccept")), "");
    rig_finish(rig);
}

/* Starts the command, and ends it after `passes`. Returns its reply as JSON. */
static char *interrupt(Rig *rig, const char *line, int passes, bool stops) {
    Terminal terminal = {&rig->frame.shell, .input_ended = true};
    buffer_append_text(&terminal.input, line);
    for (int i = 0; i < passes; i++) {
        rig->frame.shell.cell_allowance = COMMAND_CELLS_PER_TICK;
        assert_null(terminal_advance(&terminal));
        rig_settle(rig);
    }
    if (stops) {
        rig->frame.shell.is_closing = true;
    } else {
        rig_do(rig, "cancel");
    }
    json_t *reply;
    while (!(reply = terminal_advance(&terminal))) {
        rig_settle(rig);
    }
    terminal_free(&terminal);
    rig->frame.shell.is_closing = false;
    assert_contains(rig_ask(rig, "cancel"), "nothing_to_cancel");
    return reply_text(reply);
}

TEST(cancel_and_a_stop_end_it) {
    Rig *rig = rig_start(FLAT, NULL);
    for (int stops = 0; stops < 2; stops++) {
        char *reply = interrupt(rig, "tick 1000000", 3, stops);
        assert_contains(reply, "\"ticks\":6000,\"cancelled\":true");
        free(reply);
    }
    rig_finish(rig);
}

TEST(cancel_ends_a_regeneration_and_its_undo) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_do(rig, "fill 0 4 0 127 4 0 stone");
    char *reply = interrupt(rig, "regenerate 0 0 127 0", 1, false);
    assert_contains(reply, "nothing was changed");
    free(reply);
    reply = interrupt(rig, "regenerate 0 0 127 0", 6, false);
    assert_contains(reply, "undo still works: it was cancelled");
    free(reply);
    assert_false(ticking_is_paused(rig->sim));
    assert_string_equal(rig_block(rig, AT(0, 4, 0)), "air");
    assert_string_equal(rig_block(rig, AT(127, 4, 0)), "stone");
    reply = interrupt(rig, "undo", 3, false);
    assert_contains(reply, "cancelled");
    free(reply);
    rig_do(rig, "undo");
    assert_string_equal(rig_block(rig, AT(0, 4, 0)), "stone");
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_world_hurries_round_a_player_who_has_just_come),
        cmocka_unit_test(players_waits_keep_to_real_time),
        cmocka_unit_test(cancel_and_a_stop_end_it),
        cmocka_unit_test(cancel_ends_a_regeneration_and_its_undo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
