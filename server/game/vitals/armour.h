/* What a player wears. */
#pragma once

#include "server/game/players/player.h"

/* Of all that is worn. Each stops 4% of a blow. */
int armour_points(const Sim *sim, const Account *account);
/* Wears each piece down by one use, and returns how much of the blow gets through. */
int armour_absorb(Sim *sim, Account *account, int blow);

/* Puts on what is in that slot of the inventory, in exchange for what was worn. If the slot is
 * empty or -1, takes `part` off instead: into that slot, or any. `part` may be -1 for putting on.
 */
Verdict player_wear(Sim *sim, Player *player, int slot, int part);
