/* Flat land with targets that do nothing by themselves, and a player whose clock is the rig's. */
#pragma once

#include "server/game/creatures/creatures.h"
#include "tests/unit/play/handling.h"

/* It has the kind `dummy`, 0.6 by 1.8 and with 255 health. `flags` are added to the server's. */
Rig *arena_start(const char *flags);
/* At 0.5 4 0.5, unless it is moved. */
Actor *arena_join(Rig *rig, const char *name);
/* One that stands still until the test moves it. */
Creature *arena_add(Rig *rig, const char *kind, double x, double z);
void arena_move(Rig *rig, Creature *creature, double x, double z);
/* As the client shows it; its id is 0 if it does not. */
HamletCreature arena_seen(const Actor *actor, uint32_t id);
