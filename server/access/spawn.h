/* Where new players start. */
#pragma once

#include "server/sim/sim.h"

/* The generator's choice, unless an admin has made another. */
Column spawn_column(const Sim *sim);
void spawn_move(Sim *sim, Column column);
/* Somewhere dry within `spawn_radius` of it and within the border, and not yet on the ground. */
Vector spawn_position(Sim *sim);
/* Where a player waits who has not landed yet. */
Vector feet_above(Column column);
