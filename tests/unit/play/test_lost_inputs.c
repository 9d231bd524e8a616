/* Whatever is lost, a player is only put where they walked, and what they did there counts. */
#include "tests/unit/play/path.h"

enum { STEPS_MAX = 4096, RECOVERY_TICKS = 3 * TICKS_PER_SECOND };

/* What the player saw and did on making an input. */
typedef struct {
    Vector feet;
    bool was_held; /* before it was acknowledged, which takes it back */
    bool was_taken;
    int64_t placing; /* request */
} Step;

typedef struct {
    Path path;
    bool never_pauses; /* and gives up its oldest inputs instead, as the protocol allows */
    int gait, buttons, yaw;
    uint64_t random;
    Step steps[STEPS_MAX];
    ARRAY(BlockPos) torches;
} Walker;

static bool walker_receive(void *context, const Message *message, Error *error) {
    Walker *walker = context;
    bool is_sound = client_receive(walker->path.actor->client, message, error);
    const Prediction *prediction = &walker->path.actor->client->prediction;
    for (int64_t number = prediction->acknowledged + 1; number <= prediction->last; number++) {
        walker->steps[number].was_held |= prediction->held;
    }
    return is_sound;
}

static Walker *walker_join(Rig *rig, int gait, uint64_t seed) {
    Actor *actor = rig_join(rig, "ada");
    actor_view(actor, 2, 0);
    Walker *walker = NEW(Walker);
    walker->path = path_open(actor, 1 + (int)(seed % 3));
    walker->gait = walker->buttons = gait;
    walker->random = seed;
    walker->steps[0].feet = actor->client->prediction.motion.feet;
    actor->client->link.inbox.receive = walker_receive;
    actor->client->link.inbox.context = walker;
    return walker;
}

static void walker_leave(Walker *walker) {
    path_close(&walker->path);
    ARRAY_FREE(&walker->torches);
    free(walker);
}

/* A torch is in nobody's way, so a refusal does not change the path. */
static int64_t place_torch(Walker *walker) {
    HamletClient *client = walker->path.actor->client;
    HamletAim aim = {.pitch = -90};
    if (!hamlet_aim_along(client, &aim) || aim.y != 3) {
        return 0;
    }
    aim.y++;
    ARRAY_EACH (i, &walker->torches) {
        if (block_same(walker->torches.items[i], AT(aim.x, aim.y, aim.z))) {
            return 0;
        }
    }
    ARRAY_PUSH(&walker->torches, AT(aim.x, aim.y, aim.z));
    return hamlet_place(client, &aim, block_id("torch"));
}

static void make_input(Walker *walker) {
    HamletClient *client = walker->path.actor->client;
    Prediction *prediction = &client->prediction;
    if (walker->never_pauses) {
        prediction->is_catching_up = false;
        prediction->acknowledged += prediction_is_paused(prediction);
    }
    int64_t before = prediction->last;
    hamlet_step(client, walker->buttons, walker->yaw, 0);
    assert_in_range(prediction->last, 1, STEPS_MAX - 1);
    if (prediction->last > before) {
        bool places = prediction->last % 10 == 0 && !prediction->held;
        walker->steps[prediction->last] = (Step){prediction->motion.feet, prediction->held,
                                                 .placing = places ? place_torch(walker) : 0};
    }
}

/* Without buttons, a player in the air coasts for less than a block. */
static bool is_over_path(const Walker *walker, Vector feet) {
    for (int64_t number = walker->path.actor->client->prediction.last; number >= 0; number--) {
        const Step *step = &walker->steps[number];
        if (!step->was_held && llabs(step->feet.axis[AXIS_X] - feet.axis[AXIS_X]) < UNIT &&
            llabs(step->feet.axis[AXIS_Z] - feet.axis[AXIS_Z]) < UNIT) {
            return true;
        }
    }
    return false;
}

static void assert_on_path(Walker *walker) {
    const Player *player = walker->path.actor->session->player;
    for (const Footprint *print = player->trail; print < player->trail + TRAIL_LENGTH; print++) {
        Step *step = &walker->steps[print->input];
        if (print->tick && !step->was_held) {
            assert_memory_equal(&print->feet, &step->feet, sizeof step->feet);
            step->was_taken = true;
        }
    }
    assert_true(is_over_path(walker, player->entity.motion.feet));
}

static void wander(Walker *walker, Trouble trouble, int ticks) {
    path_set_trouble(&walker->path, trouble);
    for (int i = 0; i < ticks; i++) {
        if (random_below(&walker->random, 12) == 0) {
            walker->yaw = random_below(&walker->random, 360);
            walker->buttons = walker->gait & (random_below(&walker->random, 8) ? ~0 : HAMLET_FLY);
        }
        if (!walker->path.client_is_stalled) {
            make_input(walker);
        }
        path_tick(&walker->path);
        assert_on_path(walker);
    }
}

static void assert_placings_count(const Walker *walker) {
    int counted = 0;
    for (const Step *step = walker->steps; step < walker->steps + STEPS_MAX; step++) {
        if (step->was_taken && step->placing) {
            counted++;
            ARRAY_EACH (i, &walker->path.refused) {
                assert_int_not_equal(walker->path.refused.items[i], step->placing);
            }
        }
    }
    assert_true(counted > 10);
}

static const int gaits[] = {HAMLET_FORWARD, HAMLET_FORWARD | HAMLET_SPRINT | HAMLET_JUMP,
                            HAMLET_FORWARD | HAMLET_FLY};

TEST(after_any_trouble_the_player_is_on_the_path_with_what_was_placed_from_it) {
    for (uint64_t seed = 0; seed < 18; seed++) {
        print_message("seed %d\n", (int)seed);
        Rig *rig = rig_start(FLAT, NULL);
        Walker *walker = walker_join(rig, gaits[seed / 6], seed);
        walker->never_pauses = seed % 2;
        for (int round = 0; round < 2 * TROUBLE_COUNT; round++) {
            wander(walker, round % TROUBLE_COUNT, 1 + random_below(&walker->random, 130));
            wander(walker, TROUBLE_COUNT, RECOVERY_TICKS + 10);
        }
        assert_placings_count(walker);
        walker_leave(walker);
        rig_finish(rig);
    }
}

/* This needs a client that pauses, and clears the buttons of what it repeats during a hold. */
TEST(trouble_on_the_heels_of_trouble_leads_nobody_off_the_path) {
    for (uint64_t seed = 0; seed < 18; seed++) {
        print_message("seed %d\n", (int)seed);
        Rig *rig = rig_start(FLAT, NULL);
        Walker *walker = walker_join(rig, gaits[seed / 6], seed);
        walker->path.loss_percent = 10;
        walker->path.random = seed;
        for (int round = 0; round < 25; round++) {
            Trouble trouble = (Trouble)random_below(&walker->random, TROUBLE_COUNT);
            wander(walker, trouble, 1 + random_below(&walker->random, 90));
            wander(walker, TROUBLE_COUNT, random_below(&walker->random, 12));
        }
        walker_leave(walker);
        rig_finish(rig);
    }
}

TEST(nothing_is_undone_for_a_walker_whose_link_is_cut) {
    Rig *rig = rig_start(FLAT, NULL);
    Walker *walker = walker_join(rig, HAMLET_FORWARD, 3);
    for (int ticks = 10; ticks <= 160; ticks += 15) {
        wander(walker, CUT_BOTH, ticks);
        wander(walker, TROUBLE_COUNT, RECOVERY_TICKS);
    }
    const Path *path = &walker->path;
    assert_int_equal(path->actor->client->prediction.corrections, 0);
    assert_int_equal(path->held_ticks + path->refusals, 0);
    walker_leave(walker);
    rig_finish(rig);
}

TEST(a_flier_is_not_carried_past_the_edge_of_what_the_client_held) {
    Rig *rig = rig_start(FLAT, NULL);
    Walker *walker = walker_join(rig, HAMLET_FORWARD | HAMLET_FLY | HAMLET_SPRINT, 0);
    for (int tick = 0; tick < 140; tick++) {
        path_set_trouble(&walker->path, tick < 80 ? CUT_BOTH : TROUBLE_COUNT);
        make_input(walker);
        path_tick(&walker->path);
        assert_on_path(walker);
    }
    assert_true(walker->steps[INPUTS_PER_MESSAGE_MAX].was_taken);
    walker_leave(walker);
    rig_finish(rig);
}

TEST(a_client_that_waits_for_a_hold_to_end_does_not_wait_for_ever) {
    Rig *rig = rig_start(FLAT, NULL);
    Walker *walker = walker_join(rig, HAMLET_FORWARD, 0);
    const Prediction *prediction = &walker->path.actor->client->prediction;
    walker->never_pauses = true;
    wander(walker, CUT_BOTH, 80);
    for (int tick = 0; !prediction->held; tick++) {
        assert_in_range(tick, 0, 5);
        wander(walker, TROUBLE_COUNT, 1);
    }
    for (int tick = 0; prediction->held; tick++) {
        assert_in_range(tick, 0, 2 * TICKS_PER_SECOND);
        path_tick(&walker->path);
    }
    int64_t next = prediction->last + 1;
    wander(walker, TROUBLE_COUNT, 5);
    assert_true(walker->steps[next].was_taken);
    walker_leave(walker);
    rig_finish(rig);
}

TEST(an_action_waits_for_its_input_to_the_end_of_a_long_backlog) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    ada->session->player->step_credit = 0;
    for (int i = 0; i < INPUTS_PER_MESSAGE_MAX; i++) {
        hamlet_step(ada->client, HAMLET_FORWARD, 0, 0);
    }
    HamletAim aim = {.pitch = -90};
    assert_true(hamlet_aim_along(ada->client, &aim));
    assert_string_equal(actor_await(ada, hamlet_dig(ada->client, &aim)), "");
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_any_trouble_the_player_is_on_the_path_with_what_was_placed_from_it),
        cmocka_unit_test(trouble_on_the_heels_of_trouble_leads_nobody_off_the_path),
        cmocka_unit_test(nothing_is_undone_for_a_walker_whose_link_is_cut),
        cmocka_unit_test(a_flier_is_not_carried_past_the_edge_of_what_the_client_held),
        cmocka_unit_test(a_client_that_waits_for_a_hold_to_end_does_not_wait_for_ever),
        cmocka_unit_test(an_action_waits_for_its_input_to_the_end_of_a_long_backlog),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
