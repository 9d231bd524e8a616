#include "server/game/vitals/armour.h"

#include "server/game/items/inventory.h"
#include "server/game/items/item_data.h"

enum { POINTS_MAX = 20, PERCENT_A_POINT = 4 };

int armour_points(const Sim *sim, const Account *account) {
    int points = 0;
    for (int part = 0; part < ARMOUR_SLOTS; part++) {
        points += sim->content->items.items[account->inventory.worn[part].item].armour;
    }
    return MIN_OF(points, POINTS_MAX);
}

int armour_absorb(Sim *sim, Account *account, int blow) {
    int points = armour_points(sim, account);
    for (int part = 0; part < ARMOUR_SLOTS; part++) {
        Stack *piece = &account->inventory.worn[part];
        if (sim->content->items.items[piece->item].uses) {
            stack_wear_down(sim, piece);
            account->inventory.revision++;
            account_save_later(sim, account);
        }
    }
    return blow * (100 - PERCENT_A_POINT * points) / 100;
}

Verdict player_wear(Sim *sim, Player *player, int slot, int part) {
    Inventory *own = &player->account->inventory, trial = *own;
    const ItemTable *items = &sim->content->items;
    Stack on = slot < 0 ? (Stack){0} : stack_take(&trial.slots[slot], 1);
    int fitting = on.count ? item_worn_on(&items->items[on.item]) : part;
    if (on.count && (fitting < 0 || (part >= 0 && part != fitting))) {
        return verdict_refusal("no_use", "%s is not worn%s", items->items[on.item].name,
                               fitting < 0 ? "" : " there");
    }
    if (fitting < 0 || (!on.count && !trial.worn[fitting].count)) {
        return verdict_refusal("no_item", "there is nothing to put on or take off");
    }
    Stack off = trial.worn[fitting];
    trial.worn[fitting] = on;
    Slots place = {&trial.slots[MAX_OF(slot, 0)], slot >= 0, items};
    uint32_t left = slots_add(place, off.item, off.wear, off.count);
    if (slots_add((Slots){trial.slots, INVENTORY_SLOTS, items}, off.item, off.wear, left)) {
        return verdict_refusal("no_room", "you have no room for %s", items->items[off.item].name);
    }
    Change change = {sim, by_hand_of(player)};
    inventory_plan(&change, player->account, trial.slots);
    change_set_slots(&change, (SlotsOwner){player->account->id}, own->worn, trial.worn,
                     ARMOUR_SLOTS);
    Verdict refusal;
    return change_commit(&change, &refusal) ? verdict_changed() : refusal;
}
