/* The square of the world in which players live. They cannot leave it, and change nothing beyond
 * it. Whoever is outside can move freely, and so come back. */
#pragma once

#include "server/sim/sim.h"

/* NULL while there is none. */
const Area *border_area(const Sim *sim);
/* With NULL there is none. */
void border_set(Sim *sim, const Area *area);
bool border_holds(const Sim *sim, BlockPos block);
/* The same, with words for a player. */
bool border_check(const Sim *sim, BlockPos block, Verdict *refusal);
