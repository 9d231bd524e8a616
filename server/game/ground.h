/* Items that lie on the ground. They are stored with their chunk, and never vanish. */
#pragma once

#include "server/game/game.h"

/* Whether players may add to what lies in that block's chunk. */
bool ground_has_room(const Game *game, BlockPos block);
/* It never fails. Returns the cell where the items come to rest. */
BlockPos ground_drop(Game *game, BlockPos block, Stack stack);
/* After a block has changed: what lies in its column falls, or rises out of it. */
void ground_settle(Game *game, BlockPos block);
/* What lies within a block of the player's body goes into the inventory, as far as it fits. */
void ground_pick_up(Game *game, Player *player);

/* The two steps of ground_drop, for a chunk that is in no game. Each returns the cell. */
int ground_resting_cell(const BlockTable *table, const Chunk *chunk, int cell);
int ground_pile_up(Drops *drops, int cell, Stack stack);
