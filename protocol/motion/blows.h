/* What both ends know of fighting: where a blow lands, and how an arrow flies. */
#pragma once

#include "protocol/motion/ray.h"
#include "protocol/motion/step.h"

enum {
    BLOW_REACH = 4 * UNIT,
    BLOW_TICKS = 10, /* from one to the next */
    /* A bow that is drawn for longer shoots faster and harder. */
    DRAW_TICKS_MIN = 5,
    DRAW_TICKS_MAX = 20,
    ARROW_SPEED = 5 * UNIT / 2, /* a tick, at a full draw */
    ARROW_GRAVITY = 160,        /* taken from its upward speed before each tick's move */
};

/* Grown by `margin` on every side. */
Bounds body_bounds(Vector feet, BodySize size, int64_t margin);

/* How far from the eye a blow along the look meets the body; -1 if it misses, falls short or a
 * block is in the way. `margin` forgives so much of aim and reach, and nothing of blocks. */
int64_t blow_distance(const Space *space, Vector eye, Look look, Vector feet, BodySize size,
                      int64_t margin);
/* Whether no block is between a point and the nearest part of a body close by. */
bool body_is_exposed(const Space *space, Vector point, Vector feet, BodySize size);
/* Whether some look would reach the body, if no block were in the way. */
bool body_in_reach(Vector eye, Vector feet, BodySize size, int64_t margin);
