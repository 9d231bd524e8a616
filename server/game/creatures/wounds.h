/* Hurting and killing creatures. */
#pragma once

#include "server/game/creatures/creature.h"
#include "server/game/players/player.h"
#include "server/sim/harm.h"

/* Whether the player may hurt, feed, shear, lead or name it where it is. Monsters are fair game
 * anywhere, unless they have a name. */
bool creature_allows(const Sim *sim, const Creature *creature, const Account *account,
                     Verdict *refusal);
/* It is active. A player's harm is checked as above, and may be refused. If it dies, it is freed.
 */
bool creature_hurt(Sim *sim, Creature *creature, Harm harm, Verdict *refusal);
