/* Making creatures in a rig, and looking at them. */
#pragma once

#include "server/game/creatures/creatures.h"
#include "tests/unit/play/handling.h"

/* In the middle of the cell. It has been settled, and so is active if its chunk ticks. */
Creature *farm_summon(Rig *rig, const char *kind, BlockPos cell);
/* Of that kind, or with NULL of any, in the whole world. The caller frees the list. */
CreatureList farm_all(const Rig *rig, const char *kind);
int farm_count(const Rig *rig, const char *kind);
/* Of that table, on disk. */
int farm_rows(const Rig *rig, const char *table);
/* Ages the world, with paths arriving as they would. */
void farm_wait(Rig *rig, int ticks);

Player *farm_player(const Actor *actor);
/* As if reach and sight had been judged. Each returns the error's code, or "". */
const char *farm_tend(Actor *actor, Creature *creature, const char *text);
const char *farm_hit(Actor *actor, Creature *creature, int points);
