/* Doors that creatures open and shut. What they do is passing: it is not stored, nor in the
 * history, and by day each door is soon as players or the generator left it. They use only the
 * doors that a stranger may use. */
#pragma once

#include "server/game/creatures/creature.h"

/* The time of day from which, until sunrise, they keep doors shut. */
enum { DUSK = 11000 };

/* For a walk to the next cell: swings any door that is in the way, and sees to it afterwards. False
 * if one is in the way that it may not use. */
bool doors_let_through(Sim *sim, const Creature *creature, Vector to);
/* If the cell, whose chunk ticks, has a door: shuts that once it is clear, for the night or while
 * the creature is afraid. */
void door_shut_behind(Sim *sim, const Creature *creature, BlockPos cell);
