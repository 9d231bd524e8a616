/* What a view holds on a chunk border, and in a build too dense to hold. */
#include "server/sim/ticking.h"
#include "tests/unit/play/rig.h"

enum { SMALL_MEMORY = 6 << 20, DENSE_RADIUS = 4, DENSE_LAYERS = 8, OVERSHOOT_MAX = 32 << 20 };

_Static_assert(2LL * (VIEW_MEMORY_MAX + OVERSHOOT_MAX) <= REPLICA_MEMORY_MAX,
               "the library holds whatever the server sends");

static int64_t payloads(const Actor *actor) {
    return actor->client->status.chunks_received + actor->client->status.meshes_received;
}

static void walk(Actor *actor, double yaw, int steps) {
    for (int i = 0; i < steps; i++) {
        hamlet_step(actor->client, HAMLET_FORWARD, yaw, 0);
        rig_ticks(actor->rig, 1);
    }
}

/* Goes to and fro along that line, and returns how often it entered another chunk. */
static int shuffle(Actor *actor, double yaw, int steps, int rounds) {
    int crossings = 0;
    for (int i = 0; i < 2 * rounds; i++) {
        ChunkPos before = actor->session->player->entity.chunk;
        walk(actor, yaw + i % 2 * 180, steps);
        crossings += !chunk_same(before, actor->session->player->entity.chunk);
    }
    return crossings;
}

static void assert_holds_square(const Actor *actor, Form form, int radius) {
    ChunkPos centre = actor->session->player->entity.chunk;
    const Replica *replica = &actor->client->replica;
    for (int z = centre.z - radius; z <= centre.z + radius; z++) {
        for (int x = centre.x - radius; x <= centre.x + radius; x++) {
            assert_true(form == FORM_MESH ? replica_mesh(replica, (ChunkPos){x, z}) != NULL
                                          : replica_chunk(replica, (ChunkPos){x, z}) != NULL);
        }
    }
}

TEST(going_to_and_fro_over_a_border_or_a_corner_sends_nothing_and_stops_nothing) {
    static const struct {
        BlockPos start;
        double yaw;
        int steps;
    } ways[] = {{{15, 4, 5}, 90, 5}, {{5, 4, 0}, 0, 5}, {{-1, 4, -1}, 135, 8}, {{9, 4, 5}, 90, 60}};
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_view(ada, 2, 3);
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        actor_stand(ada, ways[i].start);
        shuffle(ada, ways[i].yaw, ways[i].steps, 1);
        int64_t sent = payloads(ada);
        size_t ticking = ticking_count(rig->sim);
        assert_true(ticking > NEIGHBOURHOOD);
        for (int round = 0; round < 4; round++) {
            assert_int_equal(shuffle(ada, ways[i].yaw, ways[i].steps, 1), 2);
            assert_int_equal(ticking_count(rig->sim), ticking);
            actor_sync(ada);
            assert_holds_square(ada, FORM_BLOCKS, 2);
            assert_holds_square(ada, FORM_MESH, 3);
        }
        assert_int_equal(payloads(ada), sent);
    }
    rig_finish(rig);
}

TEST(the_row_behind_stays_current_and_goes_half_a_chunk_on) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    const Map *held = &ada->client->replica.chunks;
    actor_stand(ada, AT(15, 4, 5));
    walk(ada, 90, 5);
    assert_int_equal(held->count, 4 * 3);
    rig_do(rig, "setblock -10 9 5 glass");
    assert_string_equal(actor_block(ada, AT(-10, 9, 5)), "glass");
    assert_true(chunk_is_ticking(rig->sim, (ChunkPos){-1, 0}));
    walk(ada, 90, 40);
    assert_int_equal(held->count, 3 * 3);
    assert_int_equal(ticking_count(rig->sim), 3 * 3);

    /* Nothing is kept after a teleport, or a request for a view. */
    actor_stand(ada, AT(32, 4, 5));
    assert_int_equal(held->count, 3 * 3);
    walk(ada, 270, 5);
    actor_view(ada, 1, 0);
    assert_int_equal(held->count, 3 * 3);
    walk(ada, 90, 8);
    actor_leave(ada);
    assert_int_equal(ticking_count(rig->sim), 0);
    rig_finish(rig);
}

TEST(the_widest_view_is_steady_on_a_border_and_never_more_than_a_client_holds) {
    Rig *rig = rig_start(FLAT "--max-view 32", NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_stand(ada, AT(-1, 4, -1));
    actor_view(ada, VIEW_MAX, 0);
    int64_t sent = payloads(ada);
    assert_int_equal(shuffle(ada, 135, 8, 3), 6);
    assert_int_equal(payloads(ada), sent);
    walk(ada, 135, 8);
    actor_sync(ada);
    assert_holds_square(ada, FORM_BLOCKS, VIEW_MAX);
    rig_finish(rig);
}

/* A checker of two see-through blocks shows every face. */
static void build_densely(Rig *rig) {
    BlockId blocks[] = {block_id("glass"), block_id("leaves")};
    const int32_t reach = DENSE_RADIUS * CHUNK_EDGE;
    for (int32_t z = -reach; z < reach + CHUNK_EDGE; z++) {
        for (int32_t x = -reach; x < reach + CHUNK_EDGE; x++) {
            for (int32_t y = 16; y < 16 + DENSE_LAYERS; y++) {
                rig_set_block(rig, AT(x, y, z), blocks[(x + y + z) & 1]);
            }
        }
    }
}

static void assert_sees_less_far(const Actor *actor) {
    const Replica *replica = &actor->client->replica;
    assert_holds_square(actor, FORM_BLOCKS, 1);
    assert_holds_square(actor, FORM_MESH, 1);
    assert_in_range(replica->meshes.count, NEIGHBOURHOOD, 40);
    assert_in_range(replica->memory, SMALL_MEMORY / 4, actor->session->view.memory);
    assert_in_range(actor->session->view.memory, 0, SMALL_MEMORY);
}

TEST(a_dense_build_is_seen_less_far_and_the_view_comes_back_when_there_is_room) {
    Rig *rig = rig_start(FLAT, NULL);
    rig->frame.hub.watchers.view_memory_max = SMALL_MEMORY;
    Actor *ada = rig_join(rig, "ada");
    actor_view(ada, DENSE_RADIUS, DENSE_RADIUS);
    build_densely(rig);
    actor_sync(ada);
    assert_sees_less_far(ada);

    Actor *bo = rig_join(rig, "bo");
    actor_view(bo, 2, 8);
    assert_sees_less_far(bo);
    actor_stand(bo, AT(15, 4, 5));
    shuffle(bo, 90, 5, 1);
    int64_t sent = payloads(bo);
    uint64_t jobs = world_stats(rig->sim->world).jobs_run;
    assert_int_equal(shuffle(bo, 90, 5, 5), 10);
    assert_int_equal(payloads(bo), sent);
    assert_int_equal(world_stats(rig->sim->world).jobs_run, jobs);
    walk(bo, 90, 140);
    actor_sync(bo);
    assert_sees_less_far(bo);
    actor_stand(bo, AT(5000, 4, 0));
    assert_holds_square(bo, FORM_MESH, 8);

    rig_do(rig, "fill -64 16 -64 79 19 79 air");
    rig_do(rig, "fill -64 20 -64 79 23 79 air");
    actor_sync(ada);
    assert_holds_square(ada, FORM_BLOCKS, DENSE_RADIUS);
    assert_holds_square(ada, FORM_MESH, DENSE_RADIUS);
    rig_finish(rig);
}

TEST(blocks_that_grow_by_deltas_count_too) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_view(ada, 3, 0);
    size_t most = rig->frame.hub.watchers.view_memory_max = 2 * ada->session->view.memory;
    int64_t sent = payloads(ada);
    for (int i = 0; i < 7 * 7 * 4; i++) {
        rig_do(rig, "setblock %d %d %d glass", i % 7 * 16 - 48, 20 + i / 49 * 16,
               i / 7 % 7 * 16 - 48);
        assert_in_range(ada->client->replica.memory, 0, most);
    }
    assert_int_equal(payloads(ada), sent);
    assert_in_range(ada->client->replica.chunks.count, NEIGHBOURHOOD, 7 * 7 - 1);
    assert_holds_square(ada, FORM_BLOCKS, 1);
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            going_to_and_fro_over_a_border_or_a_corner_sends_nothing_and_stops_nothing),
        cmocka_unit_test(the_row_behind_stays_current_and_goes_half_a_chunk_on),
        cmocka_unit_test(the_widest_view_is_steady_on_a_border_and_never_more_than_a_client_holds),
        cmocka_unit_test(a_dense_build_is_seen_less_far_and_the_view_comes_back_when_there_is_room),
        cmocka_unit_test(blocks_that_grow_by_deltas_count_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
