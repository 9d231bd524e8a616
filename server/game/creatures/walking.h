/* How creatures move: in straight lines, up steps of a block, and never over a fence, into a chunk
 * that is full or does not tick, or unplanned down a cliff or into deep water. */
#pragma once

#include "server/game/creatures/creature.h"

/* The deepest drop that a creature takes by choice, in blocks. */
enum { DROP_MAX = 3 };

/* It goes on until it is there, or blocked; its walk's state then says which, and it thinks. */
void walk_toward(Creature *creature, Vector goal, int speed);
void walk_stop(Creature *creature);
void creature_face(Creature *creature, Vector point);

/* One tick's step of an active one that is not still. */
void walk_step(Sim *sim, Creature *creature);
