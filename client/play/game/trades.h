/* What the player can afford of a trade. */
#pragma once

#include "client/play/game/session.h"

/* How many of the item the inventory holds. */
int32_t item_carried(const HamletClient *client, int32_t item);
/* How often the trade can be made at once: by the inventory, by the stock, and for at most a stack
 * of what it gives. */
int32_t trade_times_possible(const HamletTrade *trade, const HamletClient *client);
