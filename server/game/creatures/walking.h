/* How creatures move: in straight lines, up steps of a block, and never over a fence or the border,
 * into a chunk that is full or does not tick, or unplanned down a cliff or into deep water. */
#pragma once

#include "server/game/creatures/creature.h"

/* The deepest drop that a creature takes in a hurry, in blocks. On a stroll it is 1. */
enum { DROP_MAX = 3 };

/* It goes on until it is there, or blocked; its walk's state then says which, and it thinks. */
void walk_toward(Creature *creature, Vector goal, int speed);
void walk_stop(Creature *creature);
void creature_face(Creature *creature, Vector point);

/* One tick's step of an active one that is not still. */
void walk_step(Sim *sim, Creature *creature);

uint16_t yaw_toward(Vector from, Vector to);
/* Seen from above. */
int64_t level_distance(Vector a, Vector b);

static inline Vector point_along(Vector from, uint16_t yaw, int64_t distance) {
    from.axis[AXIS_X] += angle_sine(yaw) * distance / ONE;
    from.axis[AXIS_Z] -= angle_cosine(yaw) * distance / ONE;
    return from;
}

/* What collides with blocks. One that fits a gap of a block also squeezes past an open door. */
static inline BodySize squeezed(BodySize size) {
    size.half_width =
        size.half_width <= UNIT / 2 ? MIN_OF(size.half_width, BODY_HALF_WIDTH) : size.half_width;
    return size;
}
