/* The chunks in which things happen by themselves: those round a player, and forceloaded ones.
 * Chunks that are merely in view or cached never tick. */
#pragma once

#include "server/game/game.h"

enum { FORCED_MAX = 4096, FORCED_PRIORITY = 8 };

/* Holds are counted. A chunk starts to tick once its area is loaded. */
void ticking_hold(Game *game, ChunkPos position, int priority);
void ticking_release(Game *game, ChunkPos position);
/* Starts the chunks that have loaded since the last call. */
void ticking_start_loaded(Game *game);

/* NULL unless it ticks now. */
TickingChunk *ticking_chunk(const Game *game, ChunkPos position);

/* Makes the chunk tick with nobody near, now and after a restart, or ends that. Returns whether
 * that is a change. */
bool ticking_force(Game *game, ChunkPos position, bool forced);
