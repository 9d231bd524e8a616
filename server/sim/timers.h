/* Scheduled ticks, which change_set_timer sets. They are stored with their chunk, so they wait
 * while it does not tick, and over a restart. One that runs inherits the cause that set it. */
#pragma once

#include "server/sim/change.h"

enum { TIMERS_PER_TICK = 2048 }; /* the rest wait, chunk by chunk in turn */

/* By chance, within a third of `ticks`. Long waits in one chunk end together, to be saved and shown
 * together. */
int timer_ticks_about(Sim *sim, BlockPos cell, int ticks);
/* The cell's chunk is loaded. */
bool timer_is_set(const Sim *sim, BlockPos cell, const Behaviour *behaviour);
/* Whether any chunk that ticks has one. */
bool timers_are_waiting(const Sim *sim);
