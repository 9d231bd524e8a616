/* The chunks in which things happen by themselves: those round a player, and forceloaded ones.
 * Chunks that are merely in view or cached never tick. */
#pragma once

#include "server/game/game.h"

/* Holds are counted. A chunk starts to tick once its area is loaded. */
void ticking_hold(Game *game, ChunkPos position, int priority);
void ticking_release(Game *game, ChunkPos position);
/* Starts the chunks that have loaded since the last call. */
void ticking_start_loaded(Game *game);

/* NULL unless it ticks now. */
TickingChunk *ticking_chunk(const Game *game, ChunkPos position);
