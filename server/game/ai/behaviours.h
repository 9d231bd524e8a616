/* What creatures do by themselves. Each returns whether it has taken charge, and has then set the
 * creature's walk, pose and wait. */
#pragma once

#include "server/game/creatures/creatures.h"
#include "server/game/creatures/walking.h"

/* In roaming.c. */
bool wander_think(Sim *sim, Creature *creature);
bool flee_think(Sim *sim, Creature *creature);
bool graze_think(Sim *sim, Creature *creature);

static inline int random_below(Sim *sim, int bound) {
    return (int)(next_random(&sim->random) % (uint64_t)bound);
}

static inline Vector point_along(Vector from, uint16_t yaw, int64_t distance) {
    from.axis[AXIS_X] += angle_sine(yaw) * distance / ONE;
    from.axis[AXIS_Z] -= angle_cosine(yaw) * distance / ONE;
    return from;
}
