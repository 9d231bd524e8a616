/* Creatures' blows. They land once all have thought, since the plugins that are asked about one may
 * remove any creature. */
#pragma once

#include "server/sim/harm.h"

/* Later in this tick, if the victim is still there. A creature strikes at most once in a tick. */
void blow_land_soon(Sim *sim, const Entity *victim, Harm harm);
