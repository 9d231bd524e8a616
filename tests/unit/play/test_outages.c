/* A bad moment on the network passes, and gains a cheat nothing. */
#include "tests/unit/play/path.h"

enum { RECOVERY_TICKS = 3 * TICKS_PER_SECOND, ROUND_TRIP_TICKS = 2, SAVED_STEPS_MAX = 40 };

typedef struct {
    const char *name, *ground; /* a command that prepares it */
    int buttons;
} Pastime;

static const Pastime pastimes[] = {
    {"resting", "time", 0},
    {"walking", "time", HAMLET_FORWARD},
    {"jumping", "time", HAMLET_FORWARD | HAMLET_JUMP | HAMLET_SPRINT},
    {"flying", "time", HAMLET_FORWARD | HAMLET_FLY},
    {"swimming", "fill -2 4 -160 2 5 2 water", HAMLET_FORWARD | HAMLET_JUMP},
};

/* Lays a slab on the ground beside the way, or takes up the one that is there. */
static int64_t edit_aside(HamletClient *client) {
    HamletAim aim = {.yaw = 90, .pitch = -45};
    if (!hamlet_aim_along(client, &aim)) {
        return 0;
    }
    if (aim.y > 3) {
        return hamlet_dig(client, &aim);
    }
    aim.y++;
    return hamlet_place(client, &aim, block_id("planks_slab"));
}

static void play(Path *path, int buttons, int ticks, bool edits) {
    for (int i = 0; i < ticks; i++) {
        if (!path->client_is_stalled) {
            hamlet_step(path->actor->client, buttons, 0, 0);
            if (edits && path->tick % 10 == 0) {
                edit_aside(path->actor->client);
            }
        }
        path_tick(path);
    }
}

static void suffer(Path *path, Trouble trouble, int buttons, int ticks, bool edits) {
    path_set_trouble(path, trouble);
    play(path, buttons, ticks, edits);
    path_set_trouble(path, TROUBLE_COUNT);
}

static int64_t inputs_behind(const Path *path) {
    const Prediction *prediction = &path->actor->client->prediction;
    return prediction->last - prediction->acknowledged;
}

/* Nothing waits, and nothing is refused or corrected. */
static void assert_all_is_well(Path *path, int buttons) {
    HamletClient *client = path->actor->client;
    int64_t corrections = client->prediction.corrections;
    int refusals = path->refusals, changes = path->changes, held_ticks = path->held_ticks;
    for (int round = 0; round < 3; round++) {
        int64_t request = edit_aside(client);
        for (int i = 0; i < 8; i++) {
            play(path, buttons, 1, false);
            assert_in_range(inputs_behind(path), 1, ROUND_TRIP_TICKS);
            assert_true(i < ROUND_TRIP_TICKS || path->answered >= request);
        }
    }
    assert_int_equal(path->refusals, refusals);
    assert_int_equal(path->changes, changes + 3);
    assert_int_equal(path->held_ticks, held_ticks);
    assert_int_equal(client->prediction.corrections, corrections);
}

static Path begin(Rig *rig, const char *name) {
    Actor *actor = rig_join(rig, name);
    actor_view(actor, 2, 0);
    return path_open(actor, 1);
}

TEST(three_seconds_after_any_trouble_all_is_as_before) {
    static const int lengths[] = {20, 50, 80, 160};
    for (const Pastime *pastime = pastimes; pastime < pastimes + COUNT_OF(pastimes); pastime++) {
        for (Trouble trouble = 0; trouble < TROUBLE_COUNT; trouble++) {
            Rig *rig = rig_start(FLAT, NULL);
            rig_do(rig, "%s", pastime->ground);
            Path path = begin(rig, "ada");
            assert_all_is_well(&path, pastime->buttons);
            for (size_t i = 0; i < COUNT_OF(lengths); i++) {
                print_message("%s, trouble %d, %d ticks\n", pastime->name, trouble, lengths[i]);
                suffer(&path, trouble, pastime->buttons, lengths[i], true);
                play(&path, pastime->buttons, RECOVERY_TICKS, false);
                assert_all_is_well(&path, pastime->buttons);
            }
            assert_true(pastime->buttons || path.refusals == 0);
            path_close(&path);
            rig_finish(rig);
        }
    }
}

TEST(what_was_done_in_a_short_outage_counts) {
    Rig *rig = rig_start(FLAT, NULL);
    Path path = begin(rig, "ada");
    for (int outage = 0; outage < 3; outage++) {
        play(&path, 0, 50, false);
        suffer(&path, CUT_BOTH, HAMLET_FORWARD, 18, true);
        play(&path, HAMLET_FORWARD, RECOVERY_TICKS, true);
    }
    assert_int_equal(path.refusals + path.held_ticks, 0);
    assert_int_equal(path.actor->client->prediction.corrections, 0);
    path_close(&path);
    rig_finish(rig);
}

/* Stock ENet sends a lost request again only after as long as the outage lasted. */
TEST(steps_go_on_while_a_lost_request_is_still_to_come) {
    Rig *rig = rig_start(FLAT, NULL);
    Path path = begin(rig, "ada");
    path.resend_ticks_max = INT16_MAX;
    suffer(&path, CUT_UP, HAMLET_FORWARD, 100, true);
    play(&path, HAMLET_FORWARD, RECOVERY_TICKS + ROUND_TRIP_TICKS, false);
    assert_int_equal(path.changes + path.refusals, 0);
    assert_int_equal(inputs_behind(&path), ROUND_TRIP_TICKS);
    play(&path, HAMLET_FORWARD, 40, false);
    assert_all_is_well(&path, HAMLET_FORWARD);
    path_close(&path);
    rig_finish(rig);
}

TEST(a_fast_clock_builds_no_lag_and_standing_still_makes_up_for_it) {
    Rig *rig = rig_start(FLAT, NULL);
    Path path = begin(rig, "ada");
    for (int second = 0; second < 100; second++) { /* 5% fast */
        hamlet_step(path.actor->client, HAMLET_FORWARD, 0, 0);
        play(&path, HAMLET_FORWARD, TICKS_PER_SECOND, false);
        assert_int_equal(inputs_behind(&path), ROUND_TRIP_TICKS);
    }
    int64_t corrections = 0;
    for (int second = 0; second < 100; second++) {
        int buttons = second % 20 < 2 ? 0 : HAMLET_FORWARD;
        path.held_ticks = second == 2 ? 0 : path.held_ticks;
        corrections = second == 2 ? path.actor->client->prediction.corrections : corrections;
        hamlet_step(path.actor->client, buttons, 0, 0);
        play(&path, buttons, TICKS_PER_SECOND, false);
    }
    assert_int_equal(path.held_ticks, 0);
    assert_int_equal(path.actor->client->prediction.corrections, corrections);
    path_close(&path);
    rig_finish(rig);
}

TEST(after_a_backlog_an_input_does_not_even_wait_for_the_tick) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    for (int tick = 0; tick < RECOVERY_TICKS; tick++) {
        for (int i = 0; i < (tick ? 1 : 50); i++) {
            hamlet_step(ada->client, HAMLET_FORWARD, 0, 0);
        }
        rig_ticks(rig, 1);
    }
    hamlet_step(ada->client, HAMLET_FORWARD, 0, 0);
    rig_settle(rig);
    assert_int_equal(ada->session->player->last_input, ada->client->prediction.last);
    rig_finish(rig);
}

TEST(bursts_that_each_wait_for_the_last_are_taken_whole) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    const Prediction *prediction = &ada->client->prediction;
    for (int size = INPUTS_PER_MESSAGE_MAX; size > 1; size /= 2) {
        for (int i = 0; i < size; i++) {
            hamlet_step(ada->client, HAMLET_FORWARD, 0, 0);
        }
        for (int tick = 0; prediction->acknowledged < prediction->last; tick++) {
            assert_in_range(tick, 0, size);
            prediction_send(prediction, &ada->client->link.outbox);
            rig_ticks(rig, 1);
            assert_false(prediction->held);
        }
    }
    assert_int_equal(prediction->corrections, 0);
    rig_finish(rig);
}

TEST(a_client_that_has_stopped_stepping_is_told_again_where_it_is) {
    Rig *rig = rig_start(FLAT, NULL);
    Path path = begin(rig, "ada");
    HamletClient *client = path.actor->client;
    path.down.is_cut = true;
    play(&path, 0, 5, false);
    for (int tick = 0; tick < 10; tick++) {
        path.down.is_cut = tick < 5;
        prediction_send(&client->prediction, &client->link.outbox);
        path_tick(&path);
    }
    assert_int_equal(inputs_behind(&path), 0);
    path_close(&path);
    rig_finish(rig);
}

TEST(a_swimmer_who_was_stalled_is_not_corrected_for_the_next_hiccup) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_do(rig, "fill -2 4 -9 2 60 2 water");
    Path path = begin(rig, "ada");
    play(&path, HAMLET_JUMP, 60, false);
    suffer(&path, CLIENT_STALLS, 0, 50, false);
    play(&path, HAMLET_JUMP, RECOVERY_TICKS, false);
    int64_t corrections = path.actor->client->prediction.corrections;
    path.held_ticks = 0;
    suffer(&path, CUT_UP, HAMLET_JUMP, 10, false);
    play(&path, HAMLET_JUMP, 10, false);
    assert_int_equal(path.held_ticks, 0);
    assert_int_equal(path.actor->client->prediction.corrections, corrections);
    path_close(&path);
    rig_finish(rig);
}

/* Silence, floods, gaps in the numbers, steps that change nothing, and waits for requests, in
 * spells of any length. */
typedef struct {
    Actor *actor;
    uint64_t random;
    int ticks_left, count, gap, ahead, buttons;
} Cheat;

static void cheat_for_a_tick(Cheat *cheat, int buttons) {
    static const int counts[] = {0, 0, 1, 1, 2, 3, INPUTS_PER_MESSAGE_MAX};
    if (cheat->ticks_left-- == 0) {
        uint64_t *random = &cheat->random;
        cheat->ticks_left = random_below(random, random_below(random, 2) ? 4 : 70);
        cheat->count = counts[random_below(random, COUNT_OF(counts))];
        cheat->gap = random_below(random, 4) ? 0 : 100;
        cheat->ahead = random_below(random, 3) ? 0 : 1 + random_below(random, 200);
        cheat->buttons = random_below(random, 4) ? buttons : 0;
    }
    const Player *player = cheat->actor->session->player;
    uint16_t after = cheat->ahead ? (uint16_t)(player->last_answered + cheat->ahead) : 0;
    Buffer inputs = {0};
    for (int i = 0; i < cheat->count; i++) {
        input_encode((SentInput){{(uint8_t)cheat->buttons, {QUARTER_TURN}}, after}, &inputs);
    }
    if (inputs.size) {
        outbox_send(&cheat->actor->client->link.outbox,
                    &(Message){MESSAGE_INPUTS, .inputs = {player->last_queued + 1 + cheat->gap,
                                                          buffer_bytes(&inputs)}});
    }
    buffer_free(&inputs);
    rig_ticks(cheat->actor->rig, 1);
}

TEST(in_no_span_of_time_does_a_cheat_gain_more_than_two_seconds) {
    Rig *rig = rig_start(FLAT, NULL);
    Cheat cheat = {rig_join(rig, "cheat"), .random = 1};
    const int64_t *east = &cheat.actor->session->player->entity.motion.feet.axis[AXIS_X];
    int64_t least_lead = *east, best_gain = 0;
    for (int64_t tick = 1; tick <= 6000; tick++) {
        cheat_for_a_tick(&cheat, BUTTON_FORWARD);
        int64_t lead = *east - tick * WALK_SPEED;
        best_gain = MAX_OF(best_gain, lead - least_lead);
        least_lead = MIN_OF(least_lead, lead);
    }
    assert_in_range(best_gain, (SAVED_STEPS_MAX - 5) * WALK_SPEED, SAVED_STEPS_MAX * WALK_SPEED);
    rig_finish(rig);
}

TEST(a_cheat_falls_at_most_two_seconds_late) {
    enum { FALLING_TICKS = 32 }; /* of an honest fall of 40 blocks */
    Rig *rig = rig_start(FLAT, NULL);
    Cheat cheat = {rig_join(rig, "cheat"), .random = 2};
    for (int fall = 0; fall < 60; fall++) {
        rig_do(rig, "tp cheat 0 44 0");
        for (int tick = 0; cheat.actor->session->player->entity.motion.feet.axis[AXIS_Y] > 4 * UNIT;
             tick++) {
            assert_in_range(tick, 0, FALLING_TICKS + SAVED_STEPS_MAX);
            cheat_for_a_tick(&cheat, BUTTON_SNEAK);
        }
        actor_stand(cheat.actor, AT(0, 4, 0));
    }
    rig_finish(rig);
}

TEST(a_skipped_input_is_no_place_to_act_from) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *cheat = rig_join(rig, "cheat");
    HamletAim behind = {0, 3, 3, HAMLET_UP};
    assert_true(hamlet_aim_at(cheat->client, &behind, false));
    Look look = look_of_degrees(behind.yaw, behind.pitch);
    for (int i = 0; i < 30; i++) { /* which never leave */
        hamlet_step(cheat->client, 0, 0, 0);
    }
    cheat->client->prediction.acknowledged = cheat->client->prediction.last;
    for (int i = 0; i < 30; i++) {
        hamlet_step(cheat->client, HAMLET_FORWARD | HAMLET_SPRINT, 0, 0);
        rig_ticks(rig, 1);
    }
    outbox_send(&cheat->client->link.outbox,
                &(Message){MESSAGE_DIG, ++cheat->client->last_request, 20,
                           .action = {look.yaw, look.pitch, 0, 3, 3, FACE_UP}});
    assert_string_equal(actor_await(cheat, cheat->client->last_request), "out_of_reach");
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_seconds_after_any_trouble_all_is_as_before),
        cmocka_unit_test(what_was_done_in_a_short_outage_counts),
        cmocka_unit_test(steps_go_on_while_a_lost_request_is_still_to_come),
        cmocka_unit_test(a_fast_clock_builds_no_lag_and_standing_still_makes_up_for_it),
        cmocka_unit_test(after_a_backlog_an_input_does_not_even_wait_for_the_tick),
        cmocka_unit_test(bursts_that_each_wait_for_the_last_are_taken_whole),
        cmocka_unit_test(a_client_that_has_stopped_stepping_is_told_again_where_it_is),
        cmocka_unit_test(a_swimmer_who_was_stalled_is_not_corrected_for_the_next_hiccup),
        cmocka_unit_test(in_no_span_of_time_does_a_cheat_gain_more_than_two_seconds),
        cmocka_unit_test(a_cheat_falls_at_most_two_seconds_late),
        cmocka_unit_test(a_skipped_input_is_no_place_to_act_from),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
