/* One step of a body's movement. The server takes one for each input; clients take the same
 * steps to predict. */
#pragma once

#include "protocol/motion/space.h"

enum {
    BODY_HALF_WIDTH = 1229, /* 0.3 blocks */
    BODY_HEIGHT = 7373,     /* 1.8 */
    EYE_HEIGHT = 6636,      /* 1.62 */
    WALK_SPEED = 880,       /* a step: 4.3 blocks a second */
    GRAVITY = 328,          /* what each step adds to the speed of a fall */
};

/* The upright box that collides, round and above the feet. */
typedef struct {
    int32_t half_width, height;
} BodySize;

#define PLAYER_BODY ((BodySize){BODY_HALF_WIDTH, BODY_HEIGHT})

typedef enum {
    BUTTON_FORWARD = 1,
    BUTTON_BACK = 2,
    BUTTON_LEFT = 4,
    BUTTON_RIGHT = 8,
    BUTTON_JUMP = 16, /* also swims and climbs */
    BUTTON_SPRINT = 32,
    BUTTON_SNEAK = 64,
    BUTTON_FLY = 128, /* while it is held, jump rises and sneak sinks; for creative players alone */
} Button;

typedef struct {
    uint8_t buttons;
    Look look;
} Input;

/* The whole state: nothing else is carried from step to step. */
typedef struct {
    Vector feet; /* the middle of the soles */
    Vector velocity;
    bool on_ground;
} Motion;

/* No velocity that a step produces is larger along any axis. */
enum { SPEED_MAX = 3 * UNIT };

void motion_step(Motion *motion, BodySize size, Input input, const Space *space);

/* How a body that is no player's wants to move. */
typedef struct {
    Vector velocity; /* along x and z */
    bool jumps, swims;
} Drive;

/* Returns whether a wall is in the way. */
bool motion_drive(Motion *motion, BodySize size, Drive drive, const Space *space);

bool motion_same(const Motion *a, const Motion *b);

Vector eye_position(Vector feet);
/* Whether a body there overlaps nothing that collides. */
bool body_fits(Vector feet, BodySize size, const Space *space);
/* Whether a body there swims or climbs, and so can keep its height. */
bool body_floats(Vector feet, BodySize size, const Space *space);
/* Whether `block`, put in `cell`, would collide with a body there. */
bool body_meets_block(Vector feet, BodySize size, BlockPos cell, const Block *block);
