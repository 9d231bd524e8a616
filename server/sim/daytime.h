/* The time of day, which runs while the server does. */
#pragma once

#include "protocol/wire/messages.h"
#include "server/sim/sim.h"

/* In ticks from sunrise. */
int daytime_now(const Sim *sim);
void daytime_set(Sim *sim, int time);
/* What it is ahead of the world's age. Only daytime_set changes that. */
int64_t daytime_offset(const Sim *sim);
