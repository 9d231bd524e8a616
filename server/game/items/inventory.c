#include "server/game/items/inventory.h"

#include "server/access/history.h"
#include "server/game/items/ground.h"
#include "server/game/items/item_data.h"

static Slots slots_of(const Sim *sim, Inventory *inventory) {
    return (Slots){inventory->slots, INVENTORY_SLOTS, &sim->content->items};
}

void inventory_changed(Sim *sim, Account *account) {
    account_changed(sim, account);
    account->inventory.revision++;
}

void inventory_plan(Change *change, Account *account, const Stack wanted[INVENTORY_SLOTS]) {
    change_set_slots(change, (SlotsOwner){account->id}, account->inventory.slots, wanted,
                     INVENTORY_SLOTS);
}

void account_set_mode(Sim *sim, Account *account, Mode mode) {
    account->mode = mode;
    inventory_changed(sim, account);
}

static bool commit(Sim *sim, Cause cause, Account *account, const Inventory *wanted,
                   Verdict *refusal) {
    Change change = {sim, cause};
    inventory_plan(&change, account, wanted->slots);
    return change_commit(&change, refusal);
}

bool inventory_give(Sim *sim, Cause cause, Account *account, Drop *pile, Verdict *refusal) {
    Inventory trial = account->inventory;
    uint32_t left = slots_add(slots_of(sim, &trial), pile->item, pile->wear, pile->count);
    bool is_done = commit(sim, cause, account, &trial, refusal);
    pile->count = is_done ? left : pile->count;
    return is_done;
}

void inventory_try(const Sim *sim, const Account *account, Drop *pile) {
    Inventory trial = account->inventory;
    pile->count = slots_add(slots_of(sim, &trial), pile->item, pile->wear, pile->count);
}

bool inventory_take(Sim *sim, Cause cause, Account *account, ItemId item, int64_t count,
                    Verdict *refusal) {
    Inventory trial = account->inventory;
    return (slots_take(slots_of(sim, &trial), item, count) == count ||
            REFUSE(refusal, "no_item", "they have too few")) &&
           commit(sim, cause, account, &trial, refusal);
}

Slots belongings_at(const Sim *sim, Account *account, size_t index) {
    const ItemTable *items = &sim->content->items;
    return index == 0   ? slots_of(sim, &account->inventory)
           : index == 1 ? (Slots){account->inventory.worn, ARMOUR_SLOTS, items}
                        : (Slots){account->graves.items[index - 2].slots, GRAVE_SLOTS, items};
}

Stack *player_hand(Player *player) {
    return &player->account->inventory.slots[player->account->inventory.selected];
}

const Item *player_held_item(const Sim *sim, Player *player) {
    return &sim->content->items.items[player_hand(player)->item];
}

void player_wear_tool(Sim *sim, Player *player) {
    if (player_held_item(sim, player)->uses && !player_is_creative(player)) {
        stack_wear_down(sim, player_hand(player));
        inventory_changed(sim, player->account);
    }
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
    for (size_t i = 0; player && i < change->gains.count; i++) {
        const Gain *gain = &change->gains.items[i];
        due += MAX_OF(-gain->count, 0);
        if (gain->count < 0 &&
            (player_hand(player)->item != gain->item || player_hand(player)->count < due)) {
            return REFUSE(refusal, "no_item", "you are not holding %s",
                          change->sim->content->items.items[gain->item].name);
        }
    }
    return true;
}

/* What is got for a payment goes into the hand, if that is now empty. Returns how many do not fit.
 */
static uint32_t settle_with(Sim *sim, Player *player, const Gain *gain, bool has_paid) {
    if (gain->count < 0) {
        stack_take(player_hand(player), -gain->count);
    }
    uint32_t left = (uint32_t)MAX_OF(gain->count, 0);
    left = slots_add((Slots){player_hand(player), has_paid, &sim->content->items}, gain->item, 0,
                     left);
    inventory_changed(sim, player->account);
    return slots_add(slots_of(sim, &player->account->inventory), gain->item, 0, left);
}

static void settle_gains(const Change *change) {
    Sim *sim = change->sim;
    Player *player = cause_player(sim, change->cause);
    ARRAY_EACH (i, &change->gains) {
        const Gain *gain = &change->gains.items[i];
        Stack left = {gain->item, (uint16_t)(player ? settle_with(sim, player, gain,
                                                                  change->gains.items[0].count < 0)
                                                    : (uint32_t)MAX_OF(gain->count, 0))};
        if (left.count) {
            history_note_ground(sim, change->cause, ground_drop(sim, gain->cell, left), left,
                                -left.count);
        }
    }
}

static void change_applied(const Change *change) {
    if (change->gains.count && !change->only_records_gains) {
        settle_gains(change);
    }
    ARRAY_EACH (i, &change->slots) {
        uint32_t owner = change->slots.items[i].owner.player;
        if (owner) {
            inventory_changed(change->sim, account_by_id(change->sim, owner));
        }
    }
}

const Feature inventory_feature = {.check_change = check_change, .change_applied = change_applied};
