#include "protocol/motion/ray.h"
#include "protocol/motion/step.h"
#include "tests/support/testing.h"

/* Every chunk is this one: a floor at y = 3, and whatever a test puts on it. */
static Chunk *ground;

static const Chunk *chunk_at(const void *source, ChunkPos position) {
    (void)source;
    (void)position;
    return ground;
}

static void put(int x, int y, int z, const char *block) {
    chunk_set(ground, cell_index(x, y, z), block_id(block));
}

static Space fresh_space(void) {
    chunk_release(ground);
    ground = chunk_create();
    for (int column = 0; column < CHUNK_COLUMNS; column++) {
        put(column % 16, 3, column / 16, "stone");
    }
    return (Space){&default_content()->blocks, chunk_at};
}

static Motion standing_at(int64_t x, int64_t z) {
    return (Motion){{{x * UNIT + UNIT / 2, 4 * UNIT, z * UNIT + UNIT / 2}}, .on_ground = true};
}

static void go_east(Motion *motion, int buttons, int steps, const Space *space) {
    for (int i = 0; i < steps; i++) {
        motion_step(motion, PLAYER_BODY,
                    (Input){(uint8_t)(BUTTON_FORWARD | buttons), {QUARTER_TURN}}, space);
    }
}

static void build_wall(int x, int y, const char *block) {
    for (int z = 0; z < 16; z++) {
        put(x, y, z, block);
    }
}

TEST(walking_covers_4_3_blocks_a_second_anywhere_in_the_world) {
    Space space = fresh_space();
    for (int64_t x = -WORLD_EDGE + 1; x < WORLD_EDGE - 20; x += WORLD_EDGE - 20) {
        Motion motion = standing_at(x, -5);
        go_east(&motion, 0, 20, &space);
        int64_t before = motion.feet.axis[AXIS_X];
        go_east(&motion, 0, 20, &space);
        assert_int_equal(motion.feet.axis[AXIS_X] - before, 20 * WALK_SPEED);
        assert_true(motion.feet.axis[AXIS_Z] == -5 * UNIT + UNIT / 2 && motion.on_ground);
    }
}

TEST(the_worlds_edge_is_a_wall) {
    Space space = fresh_space();
    Motion motion = standing_at(WORLD_EDGE - 2, 0);
    go_east(&motion, BUTTON_JUMP, 40, &space);
    assert_int_equal(motion.feet.axis[AXIS_X], (int64_t)WORLD_EDGE * UNIT - BODY_HALF_WIDTH);
}

TEST(a_slab_is_stepped_onto_one_block_is_jumped_and_two_are_not) {
    Space space = fresh_space();
    build_wall(2, 4, "planks_slab");
    build_wall(6, 4, "stone");
    build_wall(11, 4, "stone");
    build_wall(11, 5, "stone");
    Motion motion = standing_at(0, 8);
    go_east(&motion, 0, 60, &space);
    assert_int_equal(motion.feet.axis[AXIS_X], 6 * UNIT - BODY_HALF_WIDTH);
    go_east(&motion, BUTTON_JUMP, 100, &space);
    assert_int_equal(motion.feet.axis[AXIS_X], 11 * UNIT - BODY_HALF_WIDTH);
}

TEST(the_longest_fall_stops_on_the_floor) {
    Space space = fresh_space();
    Motion motion = standing_at(3, 3);
    motion.feet.axis[AXIS_Y] = 512 * UNIT;
    for (int i = 0; i < 300; i++) {
        motion_step(&motion, PLAYER_BODY, (Input){0}, &space);
    }
    assert_int_equal(motion.feet.axis[AXIS_Y], 4 * UNIT);
    assert_true(motion.on_ground);
}

TEST(a_swimmer_rises_and_gets_out_onto_a_bank_above_the_water) {
    Space space = fresh_space();
    for (int x = 0; x < 16; x++) {
        for (int y = 4; y <= 9; y++) {
            build_wall(x, y, x >= 8 ? "stone" : y < 9 ? "water" : "air");
        }
    }
    Motion motion = standing_at(1, 8);
    int steps = 0;
    for (; steps < 200 && motion.feet.axis[AXIS_X] < 9 * UNIT; steps++) {
        go_east(&motion, BUTTON_JUMP, 1, &space);
    }
    assert_true(steps < 200);
}

/* The hash is that of 0.1.0's step, by which its clients predict. */
TEST(no_inputs_take_a_body_into_a_block) {
    static const char *const blocks[] = {"stone",       "planks_stairs", "fence",
                                         "planks_slab", "water",         "ladder"};
    uint64_t hash = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        uint64_t random = seed;
        Space space = fresh_space();
        for (int i = 0; i < 150; i++) {
            int x = 1 + random_below(&random, 15), y = 4 + random_below(&random, 4);
            put(x, y, random_below(&random, 16), blocks[i % COUNT_OF(blocks)]);
        }
        Motion motion = standing_at(0, 0);
        Input input = {0};
        for (int step = 0; step < 1500; step++) {
            if (step % 10 == 0) {
                input.buttons = (uint8_t)random_below(&random, 128);
                input.look.yaw = (uint16_t)random_below(&random, 65536);
            }
            motion_step(&motion, PLAYER_BODY, input, &space);
            if (!body_fits(motion.feet, PLAYER_BODY, &space)) {
                fail_msg("seed %d, step %d", (int)seed, step);
            }
            for (int axis = 0; axis < 3; axis++) {
                hash = mix_bits(hash + (uint64_t)motion.feet.axis[axis] + motion.on_ground);
                hash = mix_bits(hash + (uint64_t)motion.velocity.axis[axis]);
            }
        }
    }
    assert_int_equal(hash, 0xF7289AD35670C64DU);
}

TEST(a_ray_hits_each_of_the_six_faces) {
    static const Look looks[FACE_COUNT] = {{0},
                                           {QUARTER_TURN},
                                           {2 * QUARTER_TURN},
                                           {3 * QUARTER_TURN},
                                           {0, QUARTER_TURN},
                                           {0, -QUARTER_TURN}};
    const BlockPos head = {-8, 40, -8};
    const Vector eye = {{-8 * UNIT + 100, 40 * UNIT + 2000, -8 * UNIT + 4000}};
    for (Face way = 0; way < FACE_COUNT; way++) {
        Space space = fresh_space();
        BlockPos step = face_steps[way], near = block_plus(head, step);
        BlockPos target = block_plus(near, block_plus(step, step));
        put(near.x, near.y, near.z, "water");
        put(target.x, target.y, target.z, "glass");
        RayHit hit;
        assert_true(ray_cast(&space, eye, looks[way], &hit));
        assert_true(block_same(hit.cell, target));
        assert_int_equal(hit.face, face_opposite(way));
    }
}

TEST(a_ray_passes_over_a_slab_and_ends_at_six_blocks) {
    Space space = fresh_space();
    put(3, 5, 0, "planks_slab");
    put(7, 5, 0, "stone");
    RayHit hit;
    Vector eye = {{UNIT, 4 * UNIT + EYE_HEIGHT, UNIT / 2}};
    assert_true(ray_cast(&space, eye, (Look){QUARTER_TURN}, &hit));
    assert_int_equal(hit.cell.x, 7);
    assert_true(cell_in_reach(eye, hit.cell));
    eye.axis[AXIS_X]--;
    assert_false(ray_cast(&space, eye, (Look){QUARTER_TURN}, &hit));
    assert_false(cell_in_reach(eye, (BlockPos){7, 5, 0}));
}

TEST(sine_and_cosine_lie_on_the_circle) {
    for (int angle = 0; angle < 65536; angle++) {
        int64_t sine = angle_sine((uint16_t)angle), cosine = angle_cosine((uint16_t)angle);
        assert_true(llabs(sine * sine + cosine * cosine - (int64_t)ONE * ONE) < 12 * (int64_t)ONE);
    }
    assert_int_equal(angle_sine(QUARTER_TURN), ONE);
    assert_in_range(angle_sine(QUARTER_TURN / 3), ONE / 2 - 5, ONE / 2 + 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walking_covers_4_3_blocks_a_second_anywhere_in_the_world),
        cmocka_unit_test(the_worlds_edge_is_a_wall),
        cmocka_unit_test(a_slab_is_stepped_onto_one_block_is_jumped_and_two_are_not),
        cmocka_unit_test(the_longest_fall_stops_on_the_floor),
        cmocka_unit_test(a_swimmer_rises_and_gets_out_onto_a_bank_above_the_water),
        cmocka_unit_test(no_inputs_take_a_body_into_a_block),
        cmocka_unit_test(a_ray_hits_each_of_the_six_faces),
        cmocka_unit_test(a_ray_passes_over_a_slab_and_ends_at_six_blocks),
        cmocka_unit_test(sine_and_cosine_lie_on_the_circle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
