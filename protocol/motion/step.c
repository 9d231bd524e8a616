#include "protocol/motion/step.h"

#include <string.h>

/* Lengths are in 1/UNIT of a block, speeds in those a step. */
enum {
    SPRINT_SPEED = 1150,
    SNEAK_SPEED = 270,
    FLY_SPEED = 2000, /* twice that when sprinting */
    FLY_RISE_SPEED = 1024,
    SWIM_SPEED = 450,
    JUMP_SPEED = 1640, /* rises 1.2 blocks */
    CLIMB_SPEED = 600,
    SINK_SPEED = 300,
    STEP_HEIGHT = 2458, /* 0.6: slabs and stairs need no jump */
    DIAGONAL = 46341,   /* ONE / sqrt(2) */
};

bool motion_same(const Motion *a, const Motion *b) {
    return memcmp(&a->feet, &b->feet, sizeof a->feet) == 0 &&
           memcmp(&a->velocity, &b->velocity, sizeof a->velocity) == 0 &&
           a->on_ground == b->on_ground;
}

static Bounds body_bounds(Vector feet, BodySize size) {
    const int64_t *at = feet.axis;
    return (Bounds){
        {{at[AXIS_X] - size.half_width, at[AXIS_Y], at[AXIS_Z] - size.half_width}},
        {{at[AXIS_X] + size.half_width, at[AXIS_Y] + size.height, at[AXIS_Z] + size.half_width}}};
}

Vector eye_position(Vector feet) {
    feet.axis[AXIS_Y] += EYE_HEIGHT;
    return feet;
}

/* Walks the cells that some bounds overlap. */
typedef struct {
    BlockPos low, high, at;
} Cells;

static Cells cells_in(const Bounds *bounds) {
    const int64_t *max = bounds->max.axis;
    BlockPos low = cell_containing(bounds->min);
    return (Cells){low, cell_containing((Vector){{max[0] - 1, max[1] - 1, max[2] - 1}}),
                   (BlockPos){low.x - 1, low.y, low.z}};
}

static bool next_cell(Cells *cells) {
    if (++cells->at.x > cells->high.x) {
        cells->at.x = cells->low.x;
        if (++cells->at.z > cells->high.z) {
            cells->at.z = cells->low.z;
            cells->at.y++;
        }
    }
    return cells->at.y <= cells->high.y;
}

/* Returns how many. A cell that cannot be entered, whose `block` is NULL, is one full box. */
static int obstacles_of(BlockPos cell, const Block *block, Bounds out[BLOCK_BOXES_MAX]) {
    if (!block) {
        out[0] = bounds_of_cell(cell);
        return 1;
    }
    int count = block->collides ? block->box_count : 0;
    for (int i = 0; i < count; i++) {
        out[i] = bounds_of_box(cell, block->boxes[i]);
    }
    return count;
}

bool body_meets_block(Vector feet, BodySize size, BlockPos cell, const Block *block) {
    Bounds body = body_bounds(feet, size), obstacles[BLOCK_BOXES_MAX];
    for (int i = obstacles_of(cell, block, obstacles) - 1; i >= 0; i--) {
        if (bounds_overlap(&body, &obstacles[i])) {
            return true;
        }
    }
    return false;
}

bool body_fits(Vector feet, BodySize size, const Space *space) {
    Bounds body = body_bounds(feet, size);
    for (Cells cells = cells_in(&body); next_cell(&cells);) {
        if (body_meets_block(feet, size, cells.at, space_block(space, cells.at))) {
            return false;
        }
    }
    return true;
}

/* Moves along one axis as far as is free and returns how far that was. What the body already
 * overlaps does not hold it, so it can walk out of a block that appeared round it. */
static int64_t slide(Vector *feet, BodySize size, Axis axis, int64_t distance, const Space *space) {
    if (distance == 0) {
        return 0;
    }
    Bounds body = body_bounds(*feet, size), swept = body, obstacles[BLOCK_BOXES_MAX];
    bool forward = distance > 0;
    (forward ? &swept.max : &swept.min)->axis[axis] += distance;
    for (Cells cells = cells_in(&swept); next_cell(&cells);) {
        int count = obstacles_of(cells.at, space_block(space, cells.at), obstacles);
        for (const Bounds *obstacle = obstacles; obstacle < obstacles + count; obstacle++) {
            if (!bounds_overlap(&swept, obstacle) || bounds_overlap(&body, obstacle)) {
                continue;
            }
            distance = forward ? MIN_OF(distance, obstacle->min.axis[axis] - body.max.axis[axis])
                               : MAX_OF(distance, obstacle->max.axis[axis] - body.min.axis[axis]);
        }
    }
    feet->axis[axis] += distance;
    return distance;
}

/* Moves along x and then z, stopping the velocity at a wall. Returns the ground covered. */
static int64_t slide_level(Motion *motion, BodySize size, const Space *space) {
    int64_t covered = 0;
    for (Axis axis = AXIS_X; axis <= AXIS_Z; axis += 2) {
        int64_t moved = slide(&motion->feet, size, axis, motion->velocity.axis[axis], space);
        if (moved != motion->velocity.axis[axis]) {
            motion->velocity.axis[axis] = 0;
        }
        covered += llabs(moved);
    }
    return covered;
}

/* Returns whether a wall is in the way. */
static bool move_level(Motion *motion, BodySize size, const Space *space) {
    Motion stepped = *motion;
    int64_t wanted = llabs(motion->velocity.axis[AXIS_X]) + llabs(motion->velocity.axis[AXIS_Z]);
    int64_t covered = slide_level(motion, size, space);
    if (covered < wanted && motion->on_ground) {
        int64_t lift = slide(&stepped.feet, size, AXIS_Y, STEP_HEIGHT, space);
        int64_t covered_higher = slide_level(&stepped, size, space);
        slide(&stepped.feet, size, AXIS_Y, -lift, space);
        if (covered_higher > covered) {
            *motion = stepped;
            covered = covered_higher;
        }
    }
    return covered < wanted;
}

typedef struct {
    bool swimming, climbing;
} Surroundings;

static Surroundings surroundings_of(Vector feet, BodySize size, const Space *space) {
    Surroundings around = {false, false};
    Bounds body = body_bounds(feet, size);
    for (Cells cells = cells_in(&body); next_cell(&cells);) {
        const Block *block = space_block(space, cells.at);
        around.swimming |= block && block->shape == SHAPE_LIQUID;
        around.climbing |= block && block->climbable;
    }
    return around;
}

bool body_floats(Vector feet, BodySize size, const Space *space) {
    Surroundings around = surroundings_of(feet, size, space);
    return around.swimming || around.climbing;
}

/* Of the gap to the wanted velocity, a quarter is left with a grip, and else three. */
static void accelerate(Motion *motion, Vector wanted, bool has_grip) {
    for (Axis axis = AXIS_X; axis <= AXIS_Z; axis += 2) {
        int64_t gap = motion->velocity.axis[axis] - wanted.axis[axis];
        motion->velocity.axis[axis] = wanted.axis[axis] + gap * (has_grip ? 1 : 3) / 4;
    }
}

static void steer(Motion *motion, Input input, Surroundings around) {
    int64_t forward = !!(input.buttons & BUTTON_FORWARD) - !!(input.buttons & BUTTON_BACK);
    int64_t right = !!(input.buttons & BUTTON_RIGHT) - !!(input.buttons & BUTTON_LEFT);
    int64_t speed = input.buttons & BUTTON_SNEAK    ? SNEAK_SPEED
                    : around.swimming               ? SWIM_SPEED
                    : input.buttons & BUTTON_SPRINT ? SPRINT_SPEED
                                                    : WALK_SPEED;
    bool flying = input.buttons & BUTTON_FLY;
    if (flying) {
        speed = input.buttons & BUTTON_SPRINT  ? 2 * FLY_SPEED
                : input.buttons & BUTTON_SNEAK ? SNEAK_SPEED
                                               : FLY_SPEED;
    }
    if (forward && right) {
        speed = speed * DIAGONAL / ONE;
    }
    int64_t sine = angle_sine(input.look.yaw), cosine = angle_cosine(input.look.yaw);
    Vector wanted = {{(forward * sine + right * cosine) * speed / ONE, 0,
                      (right * sine - forward * cosine) * speed / ONE}};
    accelerate(motion, wanted, motion->on_ground || flying);
}

static int64_t vertical_speed(const Motion *motion, bool jumping, Surroundings around) {
    int64_t falling = MAX_OF(motion->velocity.axis[AXIS_Y] - GRAVITY, -SPEED_MAX);
    if (jumping && motion->on_ground) {
        return JUMP_SPEED;
    }
    if (around.swimming || around.climbing) {
        int64_t slowest = jumping ? CLIMB_SPEED : around.climbing ? -CLIMB_SPEED : -SINK_SPEED;
        return MAX_OF(falling, slowest);
    }
    return falling;
}

/* Whether the body stands on a full block, and nothing collides in any cell that its step touches.
 */
static bool has_clear_floor(const Motion *motion, BodySize size, const Space *space) {
    static const BlockBox full = {{0, 0, 0}, {16, 16, 16}};
    if (motion->feet.axis[AXIS_Y] % UNIT) {
        return false;
    }
    BlockPos under = cell_containing(motion->feet);
    under.y--;
    const Block *floor = space_block(space, under);
    if (!floor || !floor->collides || !floor->box_count ||
        memcmp(floor->boxes, &full, sizeof full) != 0) {
        return false;
    }
    Bounds swept = body_bounds(motion->feet, size);
    for (Axis axis = AXIS_X; axis <= AXIS_Z; axis += 2) {
        int64_t distance = motion->velocity.axis[axis];
        (distance > 0 ? &swept.max : &swept.min)->axis[axis] += distance;
    }
    for (Cells cells = cells_in(&swept); next_cell(&cells);) {
        const Block *block = space_block(space, cells.at);
        if (!block || block->collides) {
            return false;
        }
    }
    return true;
}

/* Returns whether a wall is in the way. */
static bool move(Motion *motion, BodySize size, int64_t rise, bool swims_up, const Space *space) {
    /* Most steps are like this. What follows gives the same for them, at three times the cost. */
    if (rise < 0 && has_clear_floor(motion, size, space)) {
        motion->on_ground = true;
        motion->velocity.axis[AXIS_Y] = 0;
        motion->feet.axis[AXIS_X] += motion->velocity.axis[AXIS_X];
        motion->feet.axis[AXIS_Z] += motion->velocity.axis[AXIS_Z];
        return false;
    }
    bool stopped = slide(&motion->feet, size, AXIS_Y, rise, space) != rise;
    motion->on_ground = stopped && rise < 0;
    motion->velocity.axis[AXIS_Y] = stopped ? 0 : rise;

    /* A swimmer who pushes against a bank leaps, or could never get out. */
    bool is_blocked = move_level(motion, size, space);
    if (is_blocked && swims_up) {
        motion->velocity.axis[AXIS_Y] = JUMP_SPEED + GRAVITY;
    }
    return is_blocked;
}

void motion_step(Motion *motion, BodySize size, Input input, const Space *space) {
    Space here = space_near(space, cell_containing(motion->feet));
    Surroundings around = surroundings_of(motion->feet, size, &here);
    bool jumping = input.buttons & BUTTON_JUMP;
    steer(motion, input, around);

    int64_t rise = input.buttons & BUTTON_FLY
                       ? (jumping - !!(input.buttons & BUTTON_SNEAK)) * FLY_RISE_SPEED
                       : vertical_speed(motion, jumping, around);
    move(motion, size, rise, around.swimming && jumping, &here);
}

bool motion_drive(Motion *motion, BodySize size, Drive drive, const Space *space) {
    accelerate(motion, drive.velocity, motion->on_ground);
    int64_t rise = vertical_speed(motion, drive.jumps, (Surroundings){drive.swims, false});
    Space here = space_near(space, cell_containing(motion->feet));
    return move(motion, size, rise, drive.swims && drive.jumps, &here);
}
