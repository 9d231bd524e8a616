#include "server/game/players/movement.h"
#include "server/net/budget.h"
#include "server/sim/change.h"
#include "tests/unit/play/rig.h"

static WorldStats stats_of(const Rig *rig) {
    return world_stats(rig->sim->world);
}

static void assert_same_bytes(Buffer *held, Buffer *wanted) {
    assert_int_equal(held->size, wanted->size);
    assert_memory_equal(held->data, wanted->data, wanted->size);
    buffer_free(held);
    buffer_free(wanted);
}

static void assert_chunk_is_current(const Actor *actor, ChunkPos position, bool mesh,
                                    Mesher *mesher) {
    static BlockId held_cells[CHUNK_CELLS], wanted_cells[CHUNK_CELLS];
    const Replica *replica = &actor->client->replica;
    const Chunk *chunks[NEIGHBOURHOOD];
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        chunks[i] = world_chunk(actor->rig->sim->world, chunk_neighbour(position, i));
    }
    if (!mesh) {
        chunk_unpack(replica_chunk(replica, position), held_cells);
        for (int cell = 0; cell < CHUNK_CELLS; cell++) {
            wanted_cells[cell] = ore_mask_cell(&actor->rig->setup.ore_mask, chunks, cell);
        }
        assert_int_equal(memcmp(held_cells, wanted_cells, sizeof held_cells), 0);
        return;
    }
    Buffer held = {0}, wanted = {0};
    const ChunkMesh *fresh = mesher_build(mesher, chunks);
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        section_mesh_encode(&replica_mesh(replica, position)->sections[i], &held);
        section_mesh_encode(&fresh->sections[i], &wanted);
    }
    assert_same_bytes(&held, &wanted);
}

static void assert_view_is_current(const Actor *actor) {
    Mesher *mesher = mesher_create(&actor->rig->sim->content->blocks);
    World *world = actor->rig->sim->world;
    ChunkPos centre = actor->session->player->entity.chunk;
    for (Form form = 0; form < FORM_COUNT; form++) {
        int radius = actor->session->radii[form], edge = radius ? 2 * radius + 1 : 0;
        const Replica *replica = &actor->client->replica;
        assert_int_equal((form == FORM_MESH ? replica->meshes : replica->chunks).count,
                         edge * edge);
        for (int i = 0; i < edge * edge; i++) {
            ChunkPos position = {centre.x - radius + i % edge, centre.z - radius + i / edge};
            world_hold(world, position, NEED_AREA, PRIORITY_FIRST);
            while (!world_area_ready(world, position)) {
                world_advance(world, true);
            }
            assert_chunk_is_current(actor, position, form == FORM_MESH, mesher);
            world_release(world, position, NEED_AREA);
        }
    }
    mesher_destroy(mesher);
}

TEST(chunks_are_made_only_on_request_and_come_nearest_first) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_ticks(rig, 5);
    assert_int_equal(stats_of(rig).jobs_run, 0);
    Actor *ada = rig_join(rig, "ada");
    ada->events.count = 0;
    actor_view(ada, 9, 0);
    assert_int_equal(ada->events.count, 19 * 19 - 9);
    int furthest = 0;
    ARRAY_EACH (i, &ada->events) {
        const HamletEvent *came = &ada->events.items[i];
        assert_true(came->x * came->x + came->z * came->z >= furthest);
        furthest = came->x * came->x + came->z * came->z;
    }
    assert_int_equal(stats_of(rig).chunks_generated, 21 * 21);
    assert_contains(rig_ask(rig, "status"), "\"chunks_stored\":0");
    rig_finish(rig);
}

TEST(a_payload_is_made_once_for_all_viewers) {
    Rig *rig = rig_start(FLAT, NULL);
    actor_view(rig_join(rig, "ada"), 4, 4);
    uint64_t jobs = stats_of(rig).jobs_run;
    actor_view(rig_join(rig, "bo"), 4, 4);
    assert_int_equal(stats_of(rig).jobs_run, jobs + 1); /* which found bo a place */
    rig_finish(rig);
}

TEST(work_that_nobody_wants_any_more_is_not_done) {
    Rig *rig = rig_start(FLAT, NULL);
    World *world = rig->sim->world;
    for (int i = 0; i < 2000; i++) {
        world_hold(world, (ChunkPos){i * 9, 0}, NEED_MESH_PAYLOAD, 5);
    }
    world_start_jobs(world);
    uint64_t started = stats_of(rig).jobs_run;
    for (int i = 0; i < 2000; i++) {
        world_release(world, (ChunkPos){i * 9, 0}, NEED_MESH_PAYLOAD);
    }
    rig_settle(rig);
    assert_in_range(started, 1, 100);
    assert_int_equal(stats_of(rig).jobs_run, started);
    rig_finish(rig);
}

TEST(nearer_work_overtakes_what_was_asked_for_earlier) {
    Rig *rig = rig_start(FLAT, NULL);
    World *world = rig->sim->world;
    for (int i = 0; i < 1000; i++) {
        world_hold(world, (ChunkPos){i * 9, 0}, NEED_AREA, 20);
    }
    world_hold(world, (ChunkPos){999 * 9, 0}, NEED_AREA, 1);
    while (!world_area_ready(world, (ChunkPos){999 * 9, 0})) {
        world_advance(world, true);
    }
    assert_null(world_surface(world, (ChunkPos){900 * 9, 0}));
    rig_finish(rig);
}

TEST(a_client_that_takes_nothing_costs_only_its_window) {
    Rig *rig = rig_start(FLAT "--max-view 32", NULL);
    Actor *ada = rig_join(rig, "ada");
    ada->room = 0;
    hamlet_set_view(ada->client, 32, 32);
    rig_ticks(rig, 5);
    assert_true(stats_of(rig).chunks_generated < 2 * VIEW_WINDOW);
    assert_int_equal(outbox_backlog(&ada->session->outbox, CHANNEL_WORLD), 0);
    rig_finish(rig);
}

TEST(unwatched_chunks_go_when_the_cache_is_full_and_edits_come_back) {
    Rig *rig = rig_start("--seed 7 --mode creative --chunk-cache-mib 1 --send-cache-mib 0", NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "setblock -5000 200 5000 glass");
    for (int hop = 0; hop < 6; hop++) {
        actor_stand(ada, AT(hop * 1000, 250, 0));
        actor_view(ada, 3, 0);
        assert_true(stats_of(rig).chunk_cache_bytes <= 1 << 20);
        assert_int_equal(stats_of(rig).send_cache_bytes, 0);
    }
    assert_in_range(stats_of(rig).chunks_loaded, 81, 81 + 200);
    assert_null(world_chunk(rig->sim->world, chunk_containing(AT(-5000, 0, 5000))));
    actor_stand(ada, AT(-5000, 250, 5000));
    assert_string_equal(actor_block(ada, AT(-5000, 200, 5000)), "glass");
    rig_finish(rig);
}

TEST(an_edit_costs_a_delta_and_the_sections_that_it_changes) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    actor_view(bo, 0, 2);
    int64_t chunks = ada->client->status.chunks_received,
            meshes = bo->client->status.meshes_received;
    bo->events.count = 0;
    assert_string_equal(actor_dig(ada, AT(-1, 3, 2)), "");
    assert_int_equal(ada->client->status.chunks_received, chunks);
    /* The hole's east wall belongs to the next chunk. */
    assert_int_equal(bo->client->status.meshes_received - meshes, 2);
    assert_int_equal(bo->events.count, 2);
    assert_view_is_current(bo);
    rig_finish(rig);
}

TEST(a_mesh_that_is_made_again_beside_an_edit_does_not_hide_it) {
    Rig *rig = rig_start(FLAT "--send-cache-mib 0", NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_view(ada, 1, 1);
    world_hold(rig->sim->world, (ChunkPos){0, 0}, NEED_MESH_PAYLOAD, 0);
    rig_set_block(rig, AT(5, 9, 5), block_id("stone"));
    world_advance(rig->sim->world, true);
    actor_sync(ada);
    assert_view_is_current(ada);
    rig_finish(rig);
}

static void change_something(Rig *rig, Actor *actors[2], uint64_t *random) {
    static const char *const blocks[] = {"air",   "stone",         "glass",
                                         "torch", "planks_stairs", "lantern"};
    Actor *actor = actors[random_below(random, 2)];
    BlockPos at = {random_below(random, 64) - 32, 50 + random_below(random, 40),
                   random_below(random, 64) - 32};
    int size = random_below(random, 5) ? 1 : 14, choice = random_below(random, 10);
    if (choice == 0) {
        movement_teleport(rig->sim, actor->session->player->account,
                          (Vector){{at.x * UNIT, 200 * UNIT, at.z * UNIT}});
    } else if (choice == 1) {
        int block_radius = random_below(random, 3);
        hamlet_set_view(actor->client, block_radius, random_below(random, 3));
    } else if (choice == 2) {
        actor->room = (size_t)random_below(random, 3) * 3000;
    } else {
        BlockId block = block_id(blocks[random_below(random, COUNT_OF(blocks))]);
        for (int i = 0; i < size * size * size; i++) {
            rig_set_block(rig, block_plus(at, AT(i % size, i / size % size, i / size / size)),
                          block);
        }
    }
}

TEST(every_copy_converges_whatever_overlaps) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        print_message("seed %d\n", (int)seed);
        uint64_t random = seed;
        Rig *rig = rig_start(seed % 2 ? "--seed 7 --mode creative"
                                      : "--seed 8 --mode creative --send-cache-mib 0",
                             NULL);
        Actor *actors[] = {rig_join(rig, "ada"), rig_join(rig, "bo")};
        for (int i = 0; i < 25; i++) {
            world_hold(rig->sim->world, (ChunkPos){i % 5 - 2, i / 5 - 2}, NEED_AREA, 0);
        }
        for (int i = 0; i < 2; i++) {
            actor_stand(actors[i], AT(0, 200, 0));
            actor_view(actors[i], 2, 2);
        }
        for (int round = 1; round <= 150; round++) {
            change_something(rig, actors, &random);
            frame_tick(&rig->frame);
            rig_exchange(rig);
            world_advance(rig->sim->world, random_below(&random, 2));
            for (int i = 0; i < 2 && round % 30 == 0; i++) {
                actors[i]->room = WIDE_OPEN;
                actor_sync(actors[i]);
                assert_view_is_current(actors[i]);
            }
        }
        rig_finish(rig);
    }
}

/* Sends as much as the budget allows over a path with a queue. Returns the last round trip. */
static uint32_t run_path(Budget *budget, size_t bytes_per_ms, uint32_t empty_round_trip_ms) {
    uint32_t round_trip_ms = empty_round_trip_ms;
    for (int packet = 0; packet < 500; packet++) {
        budget->in_flight += budget_room(budget);
        budget_acknowledge(budget, budget->limit / 4, round_trip_ms);
        round_trip_ms = MAX_OF(empty_round_trip_ms, (uint32_t)(budget->limit / bytes_per_ms));
    }
    return round_trip_ms;
}

TEST(the_budget_fills_a_fast_path_and_keeps_a_slow_one_short) {
    Budget fast = budget_start(), slow = budget_start();
    run_path(&fast, 10000, 100);
    assert_int_equal(fast.limit, BUDGET_MAX);
    run_path(&fast, 10000, 250);
    assert_int_equal(fast.limit, BUDGET_MAX);
    assert_in_range(run_path(&slow, 100, 50), 50, 130);
}

TEST(a_view_keeps_no_land_loaded_and_still_hears_of_changes) {
    Rig *rig = rig_start("--seed 7 --mode creative --sim-radius 1 --chunk-cache-mib 0", NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_stand(ada, AT(8, 200, 8));
    actor_view(ada, 5, 5);
    assert_int_equal(stats_of(rig).chunks_loaded, 7 * 7); /* what ticks, and what that rests on */
    rig_do(rig, "fill 80 40 0 80 90 3 lantern"); /* at a border, so that it lights the next */
    actor_sync(ada);
    assert_int_equal(stats_of(rig).chunks_loaded, 7 * 7);
    assert_string_equal(actor_block(ada, AT(80, 90, 3)), "lantern");
    assert_view_is_current(ada);
    rig_finish(rig);
}

TEST(a_view_that_turns_back_before_it_is_whole_misses_nothing) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_view(ada, 3, 2);
    for (int away = 1; away <= 8; away++) {
        ada->room = 0;
        rig_do(rig, "tp ada %d 4 %d", away * CHUNK_EDGE, away / 2 * CHUNK_EDGE);
        rig_ticks(rig, 2);
        ada->room = WIDE_OPEN;
        actor_stand(ada, AT(away % 2 * CHUNK_EDGE, 4, 0));
        assert_view_is_current(ada);
    }
    rig_finish(rig);
}

TEST(one_who_wanders_over_borders_always_has_the_square_round_them) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_view(ada, 2, 0);
    uint64_t random = 1;
    for (int tick = 0, yaw = 0; tick < 1500; tick++) {
        yaw = tick % 12 ? yaw : random_below(&random, 8) * 45;
        hamlet_step(ada->client, HAMLET_FORWARD | HAMLET_FLY | HAMLET_SPRINT, yaw, 0);
        rig_ticks(rig, 1);
        ChunkPos centre = ada->session->player->entity.chunk;
        for (int i = 0; i < 5 * 5; i++) {
            ChunkPos position = {centre.x + i % 5 - 2, centre.z + i / 5 - 2};
            assert_non_null(replica_chunk(&ada->client->replica, position));
        }
    }
    rig_finish(rig);
}

TEST(only_far_changes_can_wait) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_stand(ada, AT(8, 4, 8));
    actor_view(ada, 4, 0);
    rig_set_block(rig, AT(3 * CHUNK_EDGE, 9, 0), block_id("stone"));
    hub_publish(&rig->frame.hub);
    assert_true(outbox_can_wait(&ada->session->outbox));
    rig_set_block(rig, AT(3 * CHUNK_EDGE - 1, 9, 0), block_id("stone"));
    hub_publish(&rig->frame.hub);
    assert_false(outbox_can_wait(&ada->session->outbox));
    actor_sync(ada);
    assert_view_is_current(ada);
    rig_finish(rig);
}

static void strain(Rig *rig, int ticks, const char *cause) {
    for (int tick = 0; tick < ticks; tick++) {
        overload_note(&rig->frame.hub.overload, cause);
        rig_ticks(rig, 1);
    }
}

TEST(overload_slows_far_land_until_it_is_over) {
    Rig *rig = rig_start(FLAT, NULL);
    for (int tick = 0; tick < 100; tick++) {
        strain(rig, 1, tick % 10 ? NULL : "a test says so");
        assert_false(rig->frame.hub.overload.is_on);
    }
    strain(rig, 100, "a test says so");
    assert_contains(rig_ask(rig, "status"), "\"overloaded\":true");
    Actor *ada = rig_join(rig, "ada");
    hamlet_set_view(ada->client, 8, 8);
    strain(rig, 2 * TICKS_PER_SECOND, "a test says so");
    assert_in_range(ada->client->replica.chunks.count, 5 * 5 + 2 * 16, 5 * 5 + 3 * 16);
    strain(rig, 2 * TICKS_PER_SECOND - 1, NULL);
    assert_true(rig->frame.hub.overload.is_on);
    strain(rig, 2, NULL);
    assert_int_equal(ada->client->replica.chunks.count, 17 * 17);
    assert_contains(rig_ask(rig, "status"), "\"overloaded\":false");
    rig_finish(rig);
}

TEST(under_overload_those_who_have_had_much_land_wait_and_others_do_not) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *hog = rig_join(rig, "hog"), *ada = rig_join(rig, "ada");
    strain(rig, 20 * TICKS_PER_SECOND, NULL);
    hamlet_set_view(hog->client, 10, 0);
    strain(rig, 2, NULL);
    hamlet_set_view(hog->client, 2, 0);
    strain(rig, 10, "a test says so");
    hamlet_set_view(hog->client, 8, 0);
    hamlet_set_view(ada->client, 8, 0);
    strain(rig, 10, "a test says so");
    assert_int_equal(ada->client->replica.chunks.count, 17 * 17);
    assert_in_range(hog->client->replica.chunks.count, 5 * 5, 5 * 5 + 2 * 16);
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_are_made_only_on_request_and_come_nearest_first),
        cmocka_unit_test(a_payload_is_made_once_for_all_viewers),
        cmocka_unit_test(work_that_nobody_wants_any_more_is_not_done),
        cmocka_unit_test(nearer_work_overtakes_what_was_asked_for_earlier),
        cmocka_unit_test(a_client_that_takes_nothing_costs_only_its_window),
        cmocka_unit_test(unwatched_chunks_go_when_the_cache_is_full_and_edits_come_back),
        cmocka_unit_test(an_edit_costs_a_delta_and_the_sections_that_it_changes),
        cmocka_unit_test(a_mesh_that_is_made_again_beside_an_edit_does_not_hide_it),
        cmocka_unit_test(every_copy_converges_whatever_overlaps),
        cmocka_unit_test(the_budget_fills_a_fast_path_and_keeps_a_slow_one_short),
        cmocka_unit_test(a_view_keeps_no_land_loaded_and_still_hears_of_changes),
        cmocka_unit_test(a_view_that_turns_back_before_it_is_whole_misses_nothing),
        cmocka_unit_test(one_who_wanders_over_borders_always_has_the_square_round_them),
        cmocka_unit_test(only_far_changes_can_wait),
        cmocka_unit_test(overload_slows_far_land_until_it_is_over),
        cmocka_unit_test(under_overload_those_who_have_had_much_land_wait_and_others_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
