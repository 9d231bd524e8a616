#include "server/sim/timers.h"
#include "tests/unit/play/rig.h"

static bool is_water(const Rig *rig, BlockPos block) {
    return block_is_named(&rig->sim->content->blocks.items[sim_block(rig->sim, block)], "water");
}

/* In the three by three chunks round the origin. */
static int count_water(const Rig *rig, int low, int high) {
    int count = 0;
    for (BlockPos at = {0, low, 0}; at.y <= high; at.y++) {
        for (at.z = -16; at.z < 32; at.z++) {
            for (at.x = -16; at.x < 32; at.x++) {
                count += is_water(rig, at);
            }
        }
    }
    return count;
}

static void let_settle(Rig *rig) {
    rig_ticks(rig, 1);
    for (int ticks = 0; timers_are_waiting(rig->sim); ticks++) {
        assert_true(ticks < 3000);
        rig_ticks(rig, 1);
    }
}

TEST(a_source_falls_spreads_seven_blocks_and_drains) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "setblock 3 4 -1 tall_grass");
    rig_do(rig, "setblock -1 8 -1 water");
    let_settle(rig);
    assert_int_equal(count_water(rig, 5, 9), 4);
    assert_int_equal(count_water(rig, 4, 4), 2 * 7 * 8 + 1);
    assert_string_equal(actor_block(ada, AT(-1, 4, -1)), "water[flow=falling_8]");
    assert_string_equal(actor_block(ada, AT(3, 4, -1)), "water[flow=4]");
    assert_string_equal(actor_block(ada, AT(6, 4, -1)), "water[flow=1]");
    rig_do(rig, "setblock -1 8 -1 air");
    let_settle(rig);
    assert_int_equal(count_water(rig, 0, 9), 0);
    rig_finish(rig);
}

TEST(a_hole_beside_a_pond_fills_and_a_dam_holds) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "fill 3 3 -2 6 3 2 water");
    assert_false(timers_are_waiting(rig->sim));
    rig_do(rig, "setblock 4 3 0 air");
    assert_string_equal(actor_dig(ada, AT(2, 3, 0)), "");
    let_settle(rig);
    assert_string_equal(actor_block(ada, AT(4, 3, 0)), "water");
    assert_string_equal(actor_block(ada, AT(2, 3, 0)), "water[flow=7]");
    assert_int_equal(count_water(rig, 0, 9), 21);
    rig_finish(rig);
}

TEST(a_flow_waits_where_nothing_ticks_even_over_a_restart) {
    Rig *rig = rig_start(FLAT "--chunk-cache-mib 0", NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_view(ada, 4, 0);
    rig_do(rig, "setblock 30 4 0 water");
    let_settle(rig);
    assert_string_equal(actor_block(ada, AT(31, 4, 0)), "water[flow=7]");
    assert_string_equal(actor_block(ada, AT(32, 4, 0)), "air");
    rig_restart(rig);
    ada = rig_join(rig, "ada");
    actor_stand(ada, AT(40, 4, 0));
    let_settle(rig);
    assert_string_equal(actor_block(ada, AT(37, 4, 0)), "water[flow=1]");
    rig_finish(rig);
}

TEST(a_flood_takes_bounded_steps_and_is_saved_by_itself) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_join(rig, "ada");
    rig_do(rig, "fill -16 9 -16 31 9 31 water");
    int most = 0;
    for (int tick = 0, before = 48 * 48; tick < 60; tick++) {
        rig_ticks(rig, 1);
        int now = count_water(rig, 4, 9);
        most = MAX_OF(most, now - before);
        before = now;
    }
    assert_in_range(most, 1000, TIMERS_PER_TICK);
    assert_int_equal(count_water(rig, 4, 9), 6 * 48 * 48);
    rig_ticks(rig, 5 * TICKS_PER_SECOND);
    assert_int_equal(rig_stored_block(rig, AT(20, 4, 20)), block_id("water[flow=falling_8]"));
    rig_finish(rig);
}

TEST(water_among_random_blocks_settles_and_drains_to_nothing) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        print_message("seed %d\n", (int)seed);
        uint64_t random = seed;
        Rig *rig = rig_start(FLAT, NULL);
        rig_join(rig, "ada");
        for (int i = 0; i < 900; i++) {
            int x = random_below(&random, 20) - 10, y = 4 + random_below(&random, 6);
            rig_set_block(rig, AT(x, y, random_below(&random, 20) - 10),
                          block_id(i % 3 ? "stone" : "air"));
            if (i % 300 == 0) {
                rig_set_block(rig, AT(i / 60 - 5, 11, 0), block_id("water"));
            }
            rig_ticks(rig, i % 6 == 0);
        }
        let_settle(rig);
        assert_true(count_water(rig, 4, 10) > 20);
        rig_do(rig, "fill -5 11 0 5 11 0 air");
        let_settle(rig);
        assert_int_equal(count_water(rig, 0, 12), 0);
        rig_finish(rig);
    }
}

TEST(visiting_seas_rivers_and_villages_stores_nothing) {
    Rig *rig = rig_start("--seed 7 --mode creative --sim-radius 3", NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_ticks(rig, 30);
    BlockPos sea;
    assert_int_equal(sscanf(rig_ask(rig, "locate biome ocean"),
                            "{\"ok\":true,\"name\":\"ocean\",\"pos\":[%d,%d,%d]", &sea.x, &sea.y,
                            &sea.z),
                     3);
    actor_stand(ada, sea);
    rig_ticks(rig, 120);
    assert_contains(rig_ask(rig, "status"), "\"chunks_stored\":0");
    rig_finish(rig);
}

TEST(ground_under_the_gap_between_two_sources_makes_a_third) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_join(rig, "ada");
    rig_do(rig, "setblock 4 8 5 water");
    rig_do(rig, "setblock 6 8 5 water");
    let_settle(rig);
    assert_string_equal(rig_block(rig, AT(5, 8, 5)), "air");
    rig_do(rig, "setblock 5 7 5 stone");
    let_settle(rig);
    assert_string_equal(rig_block(rig, AT(5, 8, 5)), "water");
    rig_finish(rig);
}

TEST(a_fill_of_water_sets_timers_only_round_it) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_do(rig, "fill 0 16 0 15 47 15 water");
    assert_in_range(chunk_attached_bytes(world_chunk(rig->sim->world, (ChunkPos){0, 0})), 1,
                    8 << 10);
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_falls_spreads_seven_blocks_and_drains),
        cmocka_unit_test(a_hole_beside_a_pond_fills_and_a_dam_holds),
        cmocka_unit_test(a_flow_waits_where_nothing_ticks_even_over_a_restart),
        cmocka_unit_test(a_flood_takes_bounded_steps_and_is_saved_by_itself),
        cmocka_unit_test(water_among_random_blocks_settles_and_drains_to_nothing),
        cmocka_unit_test(visiting_seas_rivers_and_villages_stores_nothing),
        cmocka_unit_test(ground_under_the_gap_between_two_sources_makes_a_third),
        cmocka_unit_test(a_fill_of_water_sets_timers_only_round_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
