#include "tests/unit/client/playing.h"

TEST(a_particle_flies_falls_and_ends) {
    host_start("survival");
    Game *ada = play_join("ada", false);
    host_burst(3, 2000);
    play_ticks(2);
    assert_int_equal(ada->spectacle.burst_count, 1);
    const Burst *burst = &ada->spectacle.bursts[0];
    Particle particle;
    assert_true(burst_particle(burst, 2, burst->since_ms + 1000, &particle));
    assert_float_equal(particle.place[0], 2, 1e-6);
    assert_float_equal(particle.place[1], 3, 1e-6);
    assert_false(burst_particle(burst, 0, burst->since_ms + 2000, &particle));
    play_ticks(41);
    assert_int_equal(ada->spectacle.burst_count, 0);
    play_finish();
}

TEST(the_oldest_bursts_make_room) {
    host_start("survival");
    Game *ada = play_join("ada", false);
    for (int i = 0; i < 40; i++) {
        host_burst(HAMLET_PARTICLES_MAX, 9000 + i);
    }
    play_ticks(2);
    assert_int_equal(ada->spectacle.burst_count, PARTICLES_SHOWN_MAX / HAMLET_PARTICLES_MAX);
    assert_float_equal(ada->spectacle.bursts[0].effect.seconds, 9.024, 1e-6);
    for (int tick = 0; tick < 45; tick++) {
        for (int i = 0; i < 10; i++) {
            host_burst(1, 9000);
        }
        play_ticks(1);
    }
    assert_int_equal(ada->spectacle.burst_count, BURSTS_MAX);
    play_finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_particle_flies_falls_and_ends),
        cmocka_unit_test(the_oldest_bursts_make_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
