/* Helps with moving, by choosing the input that is sent: sneaking stops at an edge, and walking
 * into a ladder climbs it. The step and the server know nothing of them. */
#include "client/lib/prediction.h"

#include <math.h>

enum {
    WALK_BUTTONS = BUTTON_FORWARD | BUTTON_BACK | BUTTON_LEFT | BUTTON_RIGHT,
    EIGHTH_TURN = QUARTER_TURN / 2,
    DROP_MAX = UNIT * 6 / 10, /* down a slab or a stair, which needs no jump to come back */
    COASTING_STEPS_MAX = 40,
};

/* Clockwise from straight ahead. */
static const uint8_t directions[8] = {
    BUTTON_FORWARD, BUTTON_FORWARD | BUTTON_RIGHT, BUTTON_RIGHT, BUTTON_BACK | BUTTON_RIGHT,
    BUTTON_BACK,    BUTTON_BACK | BUTTON_LEFT,     BUTTON_LEFT,  BUTTON_FORWARD | BUTTON_LEFT};

static Motion after(Motion motion, Input input, const Space *space) {
    motion_step(&motion, PLAYER_BODY, input, space);
    return motion;
}

/* How much of the way that the buttons lead is along the axis: ONE for all, with a sign. */
static int64_t share_along(Input input, Axis axis) {
    int64_t forward = !!(input.buttons & BUTTON_FORWARD) - !!(input.buttons & BUTTON_BACK);
    int64_t right = !!(input.buttons & BUTTON_RIGHT) - !!(input.buttons & BUTTON_LEFT);
    int64_t sine = angle_sine(input.look.yaw), cosine = angle_cosine(input.look.yaw);
    int64_t share =
        axis == AXIS_X ? forward * sine + right * cosine : right * sine - forward * cosine;
    return forward && right ? share * 707 / 1000 : share;
}

static bool leads_along(Input input, Axis axis) {
    return llabs(share_along(input, axis)) > ONE / 2;
}

/* The nearest buttons, with the look turned by what is left: a sixteenth of a turn at most. */
static Input towards(uint16_t heading, Look look, uint8_t pace) {
    int eighths = (uint16_t)(heading - look.yaw + EIGHTH_TURN / 2) / EIGHTH_TURN;
    look.yaw = (uint16_t)(heading - eighths * EIGHTH_TURN);
    return (Input){directions[eighths] | pace, look};
}

/* Where the fall began. Its speed has grown evenly from rest, so the speed tells its length. */
static int64_t top_of_fall(const Motion *motion) {
    int64_t speed = MAX_OF(-motion->velocity.axis[AXIS_Y], 0);
    return motion->feet.axis[AXIS_Y] + speed * (speed + GRAVITY) / ((int64_t)2 * GRAVITY);
}

/* Whether the player could let go after this input, and come to rest without a fall. */
static bool is_safe(Motion motion, Input input, const Space *space) {
    int64_t top = top_of_fall(&motion);
    for (int steps = 0; steps < COASTING_STEPS_MAX; steps++) {
        Motion next = after(motion, steps ? (Input){0} : input, space);
        if (next.feet.axis[AXIS_Y] < top - DROP_MAX) {
            return false;
        }
        if (steps && motion_same(&next, &motion)) {
            return true;
        }
        motion = next;
        top = motion.on_ground ? motion.feet.axis[AXIS_Y] : top;
    }
    return false;
}

/* The first that is safe of: what is wanted, going along the edge, letting go, and braking. Each
 * safe step leaves letting go safe for the next. If none is, the fall has begun. A jump is left
 * alone. */
static Input kept_from_edge(const Motion *motion, Input wanted, const Space *space) {
    if (motion->velocity.axis[AXIS_Y] > 0 || is_safe(*motion, wanted, space)) {
        return wanted;
    }
    Input choices[6];
    int count = 0;
    for (Axis axis = AXIS_X; axis <= AXIS_Z; axis += 2) {
        bool is_positive = share_along(wanted, axis) > 0;
        Face side = axis == AXIS_X ? (is_positive ? FACE_EAST : FACE_WEST)
                                   : (is_positive ? FACE_SOUTH : FACE_NORTH);
        if (leads_along(wanted, axis)) {
            choices[count++] = towards((uint16_t)(side * QUARTER_TURN), wanted.look, BUTTON_SNEAK);
        }
    }
    choices[count++] = (Input){BUTTON_SNEAK, wanted.look};
    const int64_t *velocity = motion->velocity.axis;
    uint16_t back = (uint16_t)lround(atan2((double)-velocity[AXIS_X], (double)velocity[AXIS_Z]) /
                                     acos(0) * QUARTER_TURN);
    if (velocity[AXIS_X] || velocity[AXIS_Z]) {
        choices[count++] = towards(back, wanted.look, BUTTON_SNEAK);
        choices[count++] = towards(back, wanted.look, 0);
        choices[count++] = towards(back, wanted.look, BUTTON_SPRINT);
    }
    for (int i = 0; i < count; i++) {
        if (is_safe(*motion, choices[i], space)) {
            return choices[i];
        }
    }
    return wanted;
}

static bool is_on_ladder(Vector feet, const Space *space) {
    const int64_t *at = feet.axis, reach = BODY_HALF_WIDTH;
    BlockPos low = cell_containing((Vector){{at[AXIS_X] - reach, at[AXIS_Y], at[AXIS_Z] - reach}});
    BlockPos high = cell_containing(
        (Vector){{at[AXIS_X] + reach - 1, at[AXIS_Y] + BODY_HEIGHT - 1, at[AXIS_Z] + reach - 1}});
    for (BlockPos cell = low; cell.y <= high.y; cell.y++) {
        for (cell.z = low.z; cell.z <= high.z; cell.z++) {
            for (cell.x = low.x; cell.x <= high.x; cell.x++) {
                const Block *block = space_block(space, cell);
                if (block && block->climbable) {
                    return true;
                }
            }
        }
    }
    return false;
}

static bool met_a_wall(const Motion *next, Input input) {
    return (!next->velocity.axis[AXIS_X] && leads_along(input, AXIS_X)) ||
           (!next->velocity.axis[AXIS_Z] && leads_along(input, AXIS_Z));
}

/* A walk in the open costs the one step, and nothing more. */
Input aided_step(Motion *motion, Input wanted, const Space *space) {
    int manner = wanted.buttons & (BUTTON_SNEAK | BUTTON_JUMP | BUTTON_FLY);
    Input input = manner == BUTTON_SNEAK ? kept_from_edge(motion, wanted, space) : wanted;
    Motion next = after(*motion, input, space);
    if (!manner && input.buttons & WALK_BUTTONS && met_a_wall(&next, input) &&
        is_on_ladder(motion->feet, space)) {
        input.buttons |= BUTTON_JUMP;
        next = after(*motion, input, space);
    }
    *motion = next;
    return input;
}
