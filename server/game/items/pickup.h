/* Players dropping items, and picking them up. */
#pragma once

#include "server/game/players/players.h"

/* A count of 0 is the whole stack. The player does not pick it up before stepping away. */
Verdict player_drop(Sim *sim, Player *player, int slot, int count);
/* What lies within a block of the player's body goes into the inventory, as far as it fits. The
 * tick does so too. */
void player_pick_up(Sim *sim, Player *player);
