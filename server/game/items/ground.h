/* Items that lie on the ground. They are stored with their chunk, and never vanish. */
#pragma once

#include "server/sim/sim.h"

/* Past the first number of piles in a chunk, items join a pile of their kind anywhere in it. */
enum { PILES_APART_MAX = 256, PLAYERS_PILES_MAX = 1024 };

/* Whether players may add to what lies in that block's chunk. */
bool ground_has_room(const Sim *sim, BlockPos block);
/* It never fails. Returns the cell where the items come to rest. */
BlockPos ground_drop(Sim *sim, BlockPos block, Stack stack);

/* The two steps of ground_drop, for a chunk that is in no game. Each returns the cell. */
int ground_resting_cell(const BlockTable *table, const Chunk *chunk, int cell);
int ground_pile_up(Drops *drops, int cell, Stack stack);
