/* Doors: blocks with the tag "doors", which stand two cells high and open. */
#pragma once

#include "server/game/game.h"

/* For the lower half of a door, the upper one. */
bool door_upper_half(const Game *game, BlockId id, BlockId *upper);
/* Where the block's other half is, if it is a door that has one. */
bool door_other_half(const Game *game, BlockPos block, BlockPos *other);
/* Changes one state of the block, and of its other half. False if it cannot have that value. */
bool restate_both_halves(Game *game, BlockPos block, const char *key, const char *value);
