/* Trading with a creature. Any number of players may trade with one at once, out of one stock. */
#pragma once

#include "server/game/creatures/creature.h"
#include "server/game/players/player.h"

/* A creature stands still for customers for so long in all. It then goes about its day, and stands
 * for nobody, until it has not stood for the second. */
enum { TRADE_PATIENCE_TICKS = 90 * TICKS_PER_SECOND, TRADE_BREAK_TICKS = 45 * TICKS_PER_SECOND };

/* Shows the player its trades, in place of any other window. Reach and sight have been judged. */
Verdict trading_open(Sim *sim, Player *player, Creature *creature);
void trading_close(Player *player);
/* Whom the player trades with, or NULL. Trading ends once that is gone, asleep or out of reach, or
 * the player has opened another window. */
Creature *trading_partner(const Sim *sim, Player *player);
/* How often the player has opened anyone's trades. */
int64_t trading_openings(Player *player);

/* With what is left of each today. */
TradeList trading_list(const Sim *sim, const Creature *creature);
/* Until every stock returns. */
int trading_restock_ticks(const Sim *sim);
/* Makes one of the partner's trades so many times, or not at all. */
Verdict trading_trade(Sim *sim, Player *player, uint32_t partner, int number, int times);

/* Stands, and faces a customer. */
bool trade_think(Sim *sim, Creature *creature);
