/* What a player carries. */
#pragma once

#include "server/game/game.h"
#include "server/game/slots.h"
#include "server/game/verdict.h"

Slots inventory_slots(const Game *game, Account *account);
/* Call after changing its slots, selection or mode: it is saved, and its player is told. */
void inventory_changed(Game *game, Account *account);
/* Returns how many did not fit. */
uint32_t inventory_add(Game *game, Account *account, ItemId item, uint16_t wear, uint32_t count);

bool player_is_creative(const Player *player);
Stack *player_hand(Player *player);
/* For an empty hand, the item that stands for none. */
const Item *player_held_item(const Game *game, Player *player);
/* In survival, uses up one use of the held tool. */
void player_wear_tool(Game *game, Player *player);
/* Into the inventory, and what does not fit onto the ground at `block`. */
void player_receive(Game *game, Player *player, Stack stack, BlockPos block);

VerdictMessage inventory_select(Game *game, Player *player, const Message *request);
VerdictMessage inventory_drop(Game *game, Player *player, const Message *request);
/* If it has changed. */
void inventory_tell(Player *player, Buffer *scratch);
