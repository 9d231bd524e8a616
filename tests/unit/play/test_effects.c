/* Who is sent a sound or a burst, and how many. */
#include "server/stream/effects.h"
#include "tests/unit/play/rig.h"

static const ParticlesMessage sparks = {.count = 5, .tile = -1, .ms = 500, .size = UNIT};

static int taken(const Actor *actor, int32_t kind) {
    int count = 0;
    for (HamletEffect effect; hamlet_next_effect(actor->client, &effect);) {
        count += effect.kind == kind;
    }
    return count;
}

static int heard_of(const Actor *actor, Player *only, SoundMessage sound) {
    effects_play(actor->rig->sim, only, &sound);
    rig_ticks(actor->rig, 1);
    return taken(actor, HAMLET_EFFECT_SOUND);
}

TEST(a_sound_reaches_those_within_its_range_and_a_loud_one_further) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    SoundMessage sound = {"bow", true, {(int64_t)15 * UNIT, (int64_t)4 * UNIT, 0}, 100, 100};
    assert_int_equal(heard_of(ada, NULL, sound), 1);
    assert_int_equal(heard_of(ada, bo->session->player, sound), 0);
    assert_int_equal(taken(bo, HAMLET_EFFECT_SOUND), 2);
    sound.place[AXIS_X] = (int64_t)30 * UNIT;
    assert_int_equal(heard_of(ada, NULL, sound), 0);
    sound.volume = 200;
    assert_int_equal(heard_of(ada, NULL, sound), 1);
    sound.place[AXIS_X] = sound.place[AXIS_Z] = -(int64_t)WORLD_EDGE * UNIT;
    assert_int_equal(heard_of(ada, NULL, sound), 0);
    sound.is_placed = false;
    assert_int_equal(heard_of(ada, NULL, sound), 1);
    rig_finish(rig);
}

TEST(a_flood_of_bursts_is_cut_to_the_rate_and_leaves_sounds_their_own) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    for (int tick = 0; tick < 3; tick++) {
        for (int i = 0; i < 1000; i++) {
            effects_burst(rig->sim, NULL, &sparks);
        }
        rig_exchange(rig);
        assert_int_equal(taken(ada, HAMLET_EFFECT_PARTICLES), tick ? 5 : 128);
        assert_int_equal(heard_of(ada, NULL, (SoundMessage){"bow", .volume = 100, .pitch = 100}),
                         1);
    }
    rig_finish(rig);
}

TEST(a_client_that_takes_nothing_is_sent_no_more_and_stays) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    for (int i = 0; i < 30000; i++) {
        rig->sim->real_tick++;
        effects_burst(rig->sim, NULL, &sparks);
    }
    assert_in_range(outbox_backlog(&ada->session->outbox, CHANNEL_CONTROL), 32 << 10, 33 << 10);
    actor_sync(ada);
    assert_int_equal(taken(ada, HAMLET_EFFECT_PARTICLES), HAMLET_EFFECTS_KEPT);
    int events = 0;
    ARRAY_EACH (i, &ada->events) {
        events += ada->events.items[i].type == HAMLET_EFFECTS_CAME;
    }
    assert_int_equal(events, 1);
    rig_finish(rig);
}

TEST(the_library_leaves_out_a_tile_that_the_atlas_lacks) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    ParticlesMessage burst = sparks;
    burst.tile = (int64_t)hamlet_atlas_rows(ada->client) * HAMLET_ATLAS_COLUMNS;
    effects_burst(rig->sim, NULL, &burst);
    burst.tile--;
    effects_burst(rig->sim, NULL, &burst);
    actor_sync(ada);
    HamletEffect effect;
    assert_true(hamlet_next_effect(ada->client, &effect));
    assert_int_equal(effect.tile, burst.tile);
    assert_false(hamlet_next_effect(ada->client, &effect));
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_reaches_those_within_its_range_and_a_loud_one_further),
        cmocka_unit_test(a_flood_of_bursts_is_cut_to_the_rate_and_leaves_sounds_their_own),
        cmocka_unit_test(a_client_that_takes_nothing_is_sent_no_more_and_stays),
        cmocka_unit_test(the_library_leaves_out_a_tile_that_the_atlas_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
