/* Hunger, and what food does. Only effort and healing make a player hungry: time alone does not. */
#pragma once

#include "server/game/players/player.h"

/* Eats one from that slot of the inventory. Pending until a second after the last meal. */
Verdict player_eat(Sim *sim, Player *player, int slot);
/* As tiring as walking that far. */
void player_exert(Player *player, int blocks);
/* Turns a mortal's effort into hunger, and with `heals` food into health. */
void food_digest(Sim *sim, Player *player, bool heals);
/* Online or not. Less than 0 takes food away. */
void account_feed(Sim *sim, Account *account, int points);
