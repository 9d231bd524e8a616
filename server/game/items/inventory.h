/* What a player carries. */
#pragma once

#include "server/game/items/slots.h"
#include "server/game/players/players.h"
#include "server/sim/change.h"

Slots inventory_slots(const Sim *sim, Account *account);
/* Call after changing its slots, selection or mode: it is saved, and its player is told. */
void inventory_changed(Sim *sim, Account *account);
/* Plans that its slots become `wanted`. */
void inventory_plan(Change *change, Account *account, const Stack wanted[INVENTORY_SLOTS]);
/* Returns how many did not fit. */
uint32_t inventory_add(Sim *sim, Account *account, ItemId item, uint16_t wear, uint32_t count);

Stack *player_hand(Player *player);
/* For an empty hand, the item that stands for none. */
const Item *player_held_item(const Sim *sim, Player *player);
/* In survival, uses up one use of the held tool. */
void player_wear_tool(Sim *sim, Player *player);
void player_select(Sim *sim, Player *player, int slot);

/* In crafting.c. All of it is made, or none. */
Verdict player_craft(Sim *sim, Player *player, const char *recipe_name, int times);
