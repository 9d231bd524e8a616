/* Hurting and killing creatures. */
#pragma once

#include "server/game/creatures/creature.h"
#include "server/game/players/player.h"
#include "server/sim/harm.h"
#include "storage/tables/history_rows.h"

/* Whether the player may hurt, feed, shear, lead or name it, both where it is and at its home.
 * Monsters are fair game anywhere, unless they have a name. */
bool creature_allows(const Sim *sim, const Creature *creature, const Account *account,
                     Verdict *refusal);
/* It is active. A player's harm is checked as above, and may be refused. If it dies, it is freed,
 * or by a mod's doing dismissed. It asks the plugins, which may change anything. */
bool creature_hurt(Sim *sim, Creature *creature, Harm harm, Verdict *refusal);

/* It flees from there for a while, if it is of a kind that flees. */
void creature_alarm(const Sim *sim, Creature *creature, Vector threat);
/* What a lead is as an item, or ITEM_NONE. */
ItemId creature_lead_item(const Sim *sim);
/* With the creature as it is now, which gets a serial if it has none. The caller then keeps or
 * removes it. */
HistoryEntry creature_history_entry(const Sim *sim, Creature *creature, DeedKind kind);
