/* The one way for changes to blocks, whoever makes them. It keeps machines, viewers and storage in
 * step. The area of the block's chunk must be ready. */
#pragma once

#include "server/game/game.h"

BlockId game_block(const Game *game, BlockPos block);
/* The machine that has this part, or NULL. */
Machine *game_machine_at(const Game *game, BlockPos block);

/* Whether the block lies in a damaged chunk, or in a machine that reaches into one. No change to
 * it is let through. */
bool game_is_set_aside(const Game *game, BlockPos block);

/* A machine that has this part comes apart, even if the block stays the same. What it or the
 * block held drops there. Returns whether anything changed. */
bool game_set_block(Game *game, BlockPos block, BlockId id);
/* The same for what happens by itself, which nobody waits to see saved. */
void game_let_block_become(Game *game, BlockPos block, BlockId id);
/* The same for a block that only turns or opens: a station there keeps what it holds. */
void game_restate_block(Game *game, BlockPos block, BlockId id);

/* Takes the reference. What its parts held as stations of their own drops at `outside`. False, with
 * nothing changed, if a chunk has all the machines that it may have. */
bool game_form_machine(Game *game, Machine *machine, const Multiblock *multiblock,
                       BlockPos outside);
