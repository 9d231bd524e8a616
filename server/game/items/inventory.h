/* What a player carries. */
#pragma once

#include "server/game/items/slots.h"
#include "server/game/players/players.h"
#include "server/sim/change.h"

/* Call after changing its slots, selection or mode: it is saved, and its player is told. */
void inventory_changed(Sim *sim, Account *account);
void account_set_mode(Sim *sim, Account *account, Mode mode);
/* Plans that its slots become `wanted`. */
void inventory_plan(Change *change, Account *account, const Stack wanted[INVENTORY_SLOTS]);
/* Gives as many as fit, and leaves the others in pile->count. The pile's cell does not matter. */
bool inventory_give(Sim *sim, Cause cause, Account *account, Drop *pile, Verdict *refusal);
/* Leaves in pile->count what inventory_give would, and changes nothing else. */
void inventory_try(const Sim *sim, const Account *account, Drop *pile);
/* Takes all, or none. */
bool inventory_take(Sim *sim, Cause cause, Account *account, ItemId item, int64_t count,
                    Verdict *refusal);

/* The rows of slots that are an account's: its inventory, what it wears, and each of its graves. */
static inline size_t belongings_count(const Account *account) {
    return 2 + account->graves.count;
}

Slots belongings_at(const Sim *sim, Account *account, size_t index);

Stack *player_hand(Player *player);
/* For an empty hand, the item that stands for none. */
const Item *player_held_item(const Sim *sim, Player *player);
/* In survival, uses up one use of the held tool. */
void player_wear_tool(Sim *sim, Player *player);
void player_select(Sim *sim, Player *player, int slot);

/* In crafting.c. All of it is made, or none. */
Verdict player_craft(Sim *sim, Player *player, const char *recipe_name, int times);
/* The same for a recipe or a trade that the player may use. */
Verdict player_exchange(Sim *sim, Player *player, const Recipe *recipe, int times);
/* Asks the plugins about the event's recipe, if the player could make it that often. */
bool exchange_ask(Sim *sim, Player *player, Event event, Verdict *refusal);
