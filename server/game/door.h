/* The one door for changes to blocks, whoever makes them. It keeps machines, viewers and storage in
 * step. The area of the block's chunk must be ready. */
#pragma once

#include "server/game/game.h"

BlockId game_block(const Game *game, BlockPos block);
/* The machine that has this part, or NULL. */
Machine *game_machine_at(const Game *game, BlockPos block);

/* A machine that has this part comes apart, even if the block stays the same. Returns whether
 * anything changed. */
bool game_set_block(Game *game, BlockPos block, BlockId id);
/* The same for what happens by itself, which nobody waits to see saved. */
void game_let_block_become(Game *game, BlockPos block, BlockId id);
