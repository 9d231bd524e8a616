/* What a player does to a creature other than hurt it. */
#pragma once

#include "server/game/creatures/creature.h"
#include "server/game/players/player.h"

/* Uses what is in hand on it: feeds, shears, leads or names it, or starts to trade. Reach and sight
 * have been judged. `text` is the name, for a name tag. */
Verdict creature_tend(Sim *sim, Player *player, Creature *creature, const char *text);
