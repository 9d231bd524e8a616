#include "server/game/items/inventory.h"

#include "server/access/history.h"
#include "server/game/items/ground.h"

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

bool inventory_take(Sim *sim, Cause cause, Account *account, ItemId item, int64_t count,
                    Verdict *refusal) {
    Inventory trial = account->inventory;
    return (slots_take(slots_of(sim, &trial), item, count) == count ||
            REFUSE(refusal, "no_item", "they have too few")) &&
           commit(sim, cause, account, &trial, refusal);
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
    }
    uint32_t left = slots_add(slots_of(sim, &player->account->inventory), edit->item, 0,
                              (uint32_t)MAX_OF(edit->count, 0));
    if (left) {
        Stack stack = {edit->item, (uint16_t)left};
        history_note_ground(sim, by_hand_of(player), ground_drop(sim, edit->cell, stack), stack,
                            -stack.count);
    }
    inventory_changed(sim, player->account);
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
