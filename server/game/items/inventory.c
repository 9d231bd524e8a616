#include "server/game/items/inventory.h"

#include "server/game/items/ground.h"

Slots inventory_slots(const Sim *sim, Account *account) {
    return (Slots){account->inventory.slots, INVENTORY_SLOTS, &sim->content->items};
}

void inventory_changed(Sim *sim, Account *account) {
    account_changed(sim, account);
    account->inventory.revision++;
}

void inventory_plan(Change *change, Account *account, const Stack wanted[INVENTORY_SLOTS]) {
    change_set_slots(change, (SlotsOwner){account->id}, account->inventory.slots, wanted,
                     INVENTORY_SLOTS);
}

uint32_t inventory_add(Sim *sim, Account *account, ItemId item, uint16_t wear, uint32_t count) {
    uint32_t left = slots_add(inventory_slots(sim, account), item, wear, count);
    if (left < count) {
        inventory_changed(sim, account);
    }
    return left;
}

Stack *player_hand(Player *player) {
    return &player->account->inventory.slots[player->account->inventory.selected];
}

const Item *player_held_item(const Sim *sim, Player *player) {
    return &sim->content->items.items[player_hand(player)->item];
}

void player_wear_tool(Sim *sim, Player *player) {
    int uses = player_held_item(sim, player)->uses;
    Stack *hand = player_hand(player);
    if (uses == 0 || player_is_creative(player)) {
        return;
    }
    if (hand->wear + 1 >= uses) {
        hand->wear = 0;
        stack_take(hand, 1);
    } else {
        hand->wear++;
    }
    inventory_changed(sim, player->account);
}

void player_select(Sim *sim, Player *player, int slot) {
    player->account->inventory.selected = slot;
    player->account->inventory.revision++;
    account_save_later(sim, player->account);
}

/* A player pays from their hand. */
static bool check_change(const Change *change, Verdict *refusal) {
    Player *player = cause_player(change->sim, change->cause);
    int due = 0;
    for (size_t i = 0; player && i < change->cells.count; i++) {
        const CellEdit *edit = &change->cells.items[i];
        due += MAX_OF(-edit->count, 0);
        if (edit->count < 0 &&
            (player_hand(player)->item != edit->item || player_hand(player)->count < due)) {
            return REFUSE(refusal, "no_item", "you are not holding %s",
                          change->sim->content->items.items[edit->item].name);
        }
    }
    return true;
}

/* What does not fit goes on the ground. */
static void settle_gain(Sim *sim, Player *player, const CellEdit *edit) {
    if (edit->count < 0) {
        stack_take(player_hand(player), -edit->count);
        inventory_changed(sim, player->account);
        return;
    }
    uint32_t left = inventory_add(sim, player->account, edit->item, 0, (uint32_t)edit->count);
    if (left) {
        ground_drop(sim, edit->cell, (Stack){edit->item, (uint16_t)left});
    }
}

static void change_applied(const Change *change) {
    Player *player = cause_player(change->sim, change->cause);
    for (size_t i = 0; player && i < change->cells.count; i++) {
        if (change->cells.items[i].count) {
            settle_gain(change->sim, player, &change->cells.items[i]);
        }
    }
    ARRAY_EACH (i, &change->slots) {
        uint32_t owner = change->slots.items[i].owner.player;
        if (owner) {
            inventory_changed(change->sim, account_by_id(change->sim, owner));
        }
    }
}

const Feature inventory_feature = {.check_change = check_change, .change_applied = change_applied};
