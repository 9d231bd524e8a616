/* How dangerous the world is. It keeps that itself. */
#pragma once

#include "server/sim/sim.h"

/* Peaceful has no damage, hunger or monsters. */
Difficulty difficulty_of(const Sim *sim);
void difficulty_set(Sim *sim, Difficulty difficulty);
