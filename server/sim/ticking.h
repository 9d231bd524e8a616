/* The chunks in which things happen by themselves: those round a player, and forceloaded ones.
 * Chunks that are merely in view or cached never tick. */
#pragma once

#include "server/sim/sim.h"

enum { FORCED_MAX = 4096 };

/* Holds are counted. A chunk starts to tick once its area is loaded. */
void ticking_hold(Sim *sim, ChunkPos position, int priority);
void ticking_release(Sim *sim, ChunkPos position);
bool chunk_is_ticking(const Sim *sim, ChunkPos position);
/* With those that are still loading. */
size_t ticking_count(const Sim *sim);
/* Whether any that was held by that real tick is still on its way. One that cannot be read is not.
 */
bool ticking_is_loading(const Sim *sim, uint64_t held_by_tick);
/* For each that ticks. `visit` holds and releases none. */
void ticking_visit(Sim *sim, void (*visit)(Sim *sim, ChunkPos position));

/* While it is paused, timers, random ticks and stations wait. */
void ticking_pause(Sim *sim, bool is_paused);
bool ticking_is_paused(const Sim *sim);

/* Makes the chunk tick with nobody near, now and after a restart, or ends that. Returns whether
 * that is a change. */
bool ticking_force(Sim *sim, ChunkPos position, bool forced);
const ChunkList *ticking_forced(const Sim *sim);
