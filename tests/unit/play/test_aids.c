/* Sneaking stops at an edge, and walking into a ladder climbs it. */
#include "client/lib/prediction.h"
#include "tests/unit/play/path.h"

enum { DECK = 10, DROP_MAX = UNIT * 6 / 10 };

static const Motion *motion_of(const Actor *actor) {
    return &actor->client->prediction.motion;
}

static double along(const Actor *actor, Axis axis) {
    return (double)motion_of(actor)->feet.axis[axis] / UNIT;
}

static void hold(Path *path, int buttons, double yaw, int ticks) {
    for (int i = 0; i < ticks; i++) {
        hamlet_step(path->actor->client, buttons, yaw, 0);
        path_tick(path);
    }
}

/* With a round trip of 200 ms. */
static Path start_at(Rig *rig, BlockPos feet) {
    Actor *ada = rig_join(rig, "ada");
    actor_stand(ada, feet);
    return path_open(ada, 2);
}

static void finish(Rig *rig, Path *path) {
    hold(path, 0, 0, 30);
    assert_int_equal(path->held_ticks + path->actor->client->prediction.corrections, 0);
    assert_true(motion_same(motion_of(path->actor), &path->actor->session->player->entity.motion));
    path_close(path);
    rig_finish(rig);
}

TEST(a_sneaker_leans_over_an_edge_goes_along_it_and_stops_in_the_corner) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_do(rig, "fill 0 4 0 5 4 5 stone");
    Path path = start_at(rig, AT(4, 5, 1));
    hold(&path, HAMLET_FORWARD | HAMLET_SNEAK, 100, 50);
    assert_true(along(path.actor, AXIS_X) > 6.2 && along(path.actor, AXIS_Z) < 2);
    hold(&path, HAMLET_BACK | HAMLET_SNEAK, 310, 100);
    assert_true(along(path.actor, AXIS_X) > 6.2 && along(path.actor, AXIS_Z) > 6.2);
    assert_true(along(path.actor, AXIS_Y) == 5);
    hold(&path, HAMLET_FORWARD | HAMLET_SNEAK | HAMLET_UNAIDED, 90, 20);
    assert_true(along(path.actor, AXIS_Y) == 4);
    finish(rig, &path);
}

TEST(a_sneaker_goes_down_stairs_and_slabs_and_can_jump_off) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_do(rig, "fill 0 4 0 3 6 0 stone");
    rig_do(rig, "setblock 0 7 0 stone");
    rig_do(rig, "setblock 1 7 0 planks_stairs[facing=west,half=bottom]");
    rig_do(rig, "setblock 3 6 0 planks_slab");
    Path path = start_at(rig, AT(0, 8, 0));
    hold(&path, HAMLET_FORWARD | HAMLET_SNEAK, 90, 120);
    assert_true(along(path.actor, AXIS_X) > 4.2 && along(path.actor, AXIS_Y) == 6.5);
    hold(&path, HAMLET_FORWARD | HAMLET_SNEAK | HAMLET_JUMP, 90, 3);
    hold(&path, HAMLET_FORWARD | HAMLET_SNEAK, 90, 30);
    assert_true(along(path.actor, AXIS_Y) == 4);
    finish(rig, &path);
}

TEST(walking_into_a_ladder_climbs_it_and_steps_off_at_the_top) {
    static const char *const facings[] = {"south", "west", "north", "east"};
    Rig *rig = rig_start(FLAT, NULL);
    rig_do(rig, "fill -3 4 -3 3 11 3 stone");
    for (Face side = 0; side < FACE_UP; side++) {
        BlockPos at = {-4 * face_steps[side].x, 4, -4 * face_steps[side].z};
        rig_do(rig, "fill %d 4 %d %d 11 %d ladder[facing=%s]", at.x, at.z, at.x, at.z,
               facings[side]);
    }
    for (Face side = 0; side < FACE_UP; side++) {
        Path path = start_at(rig, AT(-5 * face_steps[side].x, 4, -5 * face_steps[side].z));
        hold(&path, HAMLET_FORWARD | HAMLET_SNEAK, 90 * side, 30);
        assert_true(along(path.actor, AXIS_Y) == 4);
        hold(&path, HAMLET_FORWARD, 90 * side, 25);
        assert_true(along(path.actor, AXIS_Y) > 7);
        hold(&path, 0, 90 * side, 40);
        assert_true(along(path.actor, AXIS_Y) == 4);
        hold(&path, HAMLET_RIGHT, 90 * side + 270, 65);
        assert_true(along(path.actor, AXIS_Y) == 12 && motion_of(path.actor)->on_ground);
        assert_int_equal(path.held_ticks + path.actor->client->prediction.corrections, 0);
        path_close(&path);
    }
    Path path = start_at(rig, AT(5, 4, 2));
    hold(&path, HAMLET_FORWARD, 270, 20); /* a bare wall */
    assert_true(along(path.actor, AXIS_Y) == 4);
    finish(rig, &path);
}

static const Chunk *the_chunk(const void *chunk, ChunkPos position) {
    return position.x || position.z ? NULL : chunk;
}

/* A deck with holes and steps, high above nothing. */
static Chunk *random_deck(uint64_t *random) {
    static const char *const blocks[] = {"air",
                                         "air",
                                         "stone",
                                         "stone",
                                         "stone",
                                         "planks_slab",
                                         "fence",
                                         "planks_stairs[facing=east,half=bottom]",
                                         "planks_stairs[facing=north,half=bottom]",
                                         "water",
                                         "ladder"};
    Chunk *chunk = chunk_create();
    for (int column = 0; column < CHUNK_COLUMNS; column++) {
        int y = DECK - (random_below(random, 4) == 0) + (random_below(random, 8) == 0);
        chunk_set(chunk, cell_index(column % CHUNK_EDGE, y, column / CHUNK_EDGE),
                  block_id(blocks[random_below(random, COUNT_OF(blocks))]));
    }
    chunk_set(chunk, cell_index(8, DECK + 1, 8), BLOCK_AIR);
    chunk_set(chunk, cell_index(8, DECK, 8), block_id("stone"));
    return chunk;
}

/* They start to sneak at any speed, anywhere on a block, even with only a heel on it. */
TEST(a_sneaking_player_never_falls) {
    Rig *rig = rig_start(FLAT, NULL);
    int stops = 0, steps_down = 0;
    for (uint64_t seed = 0; seed < 120; seed++) {
        uint64_t random = seed;
        Chunk *chunk = random_deck(&random);
        Space space = {&rig->sim->content->blocks, the_chunk, chunk};
        Motion motion = {{{8 * UNIT + UNIT / 2, (DECK + 1) * UNIT, 8 * UNIT + UNIT / 2}},
                         .on_ground = true};
        Input input = {BUTTON_FORWARD | BUTTON_SPRINT, {(uint16_t)random_below(&random, 65536)}};
        for (int steps = random_below(&random, 20); steps > 0; steps--) {
            Motion next = motion;
            motion_step(&next, PLAYER_BODY, input, &space);
            Vector below = next.feet;
            below.axis[AXIS_Y]--;
            motion = body_fits(below, PLAYER_BODY, &space) ? motion : next;
        }
        int64_t floor = motion.feet.axis[AXIS_Y];
        for (int step = 0; step < 300; step++) {
            input.buttons |= BUTTON_SNEAK;
            stops += aided_step(&motion, input, &space).buttons != input.buttons;
            if (motion.feet.axis[AXIS_Y] < floor - DROP_MAX) {
                fail_msg("seed %d, step %d", (int)seed, step);
            }
            steps_down += motion.on_ground && motion.feet.axis[AXIS_Y] < floor;
            floor = motion.on_ground ? motion.feet.axis[AXIS_Y] : floor;
            if (random_below(&random, 25) == 0) {
                input = (Input){(uint8_t)(random_below(&random, 64) & ~BUTTON_JUMP),
                                {(uint16_t)random_below(&random, 65536)}};
            }
        }
        chunk_release(chunk);
    }
    assert_true(stops > 1000 && steps_down > 20);
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sneaker_leans_over_an_edge_goes_along_it_and_stops_in_the_corner),
        cmocka_unit_test(a_sneaker_goes_down_stairs_and_slabs_and_can_jump_off),
        cmocka_unit_test(walking_into_a_ladder_climbs_it_and_steps_off_at_the_top),
        cmocka_unit_test(a_sneaking_player_never_falls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
