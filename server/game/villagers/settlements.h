/* The villages near what ticks. Their residents are worked out on the workers. */
#pragma once

#include "server/game/villagers/residents.h"
#include "server/sim/sim.h"

/* Whether the residents of every village that may reach into the chunk are known. It ticks. */
bool residents_are_known(const Sim *sim, ChunkPos chunk);
/* Calls `visit` for each known resident of those villages, until it returns true. Returns that one,
 * which lasts until the next tick, or NULL. */
const Resident *residents_find(const Sim *sim, ChunkPos chunk,
                               bool (*visit)(const Resident *resident, const void *context),
                               const void *context);
/* Calls it for each resident whose bed's chunk ticks: soon after that starts, and every few seconds
 * from then on. Call once a tick. */
void residents_review(Sim *sim, void (*review)(Sim *sim, const Resident *resident));
