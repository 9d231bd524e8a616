/* Scheduled ticks, which change_set_timer sets. They are stored with their chunk, so they wait
 * while it does not tick, and over a restart. One that runs inherits the cause that set it. */
#pragma once

#include "server/sim/change.h"

enum { TIMERS_PER_TICK = 2048 }; /* the rest wait, chunk by chunk in turn */

/* The cell's chunk is loaded. */
bool timer_is_set(const Sim *sim, BlockPos cell, const Behaviour *behaviour);
/* Whether any chunk that ticks has one. */
bool timers_are_waiting(const Sim *sim);
