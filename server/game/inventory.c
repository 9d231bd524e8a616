#include "server/game/inventory.h"

#include "server/game/ground.h"
#include "server/game/saving.h"

Slots inventory_slots(const Game *game, Account *account) {
    return (Slots){account->row.slots, INVENTORY_SLOTS, &game->content->items};
}

void inventory_changed(Game *game, Account *account) {
    saving_add_account(game, account);
    if (account->player) {
        account->player->inventory_told = false;
    }
}

uint32_t inventory_add(Game *game, Account *account, ItemId item, uint16_t wear, uint32_t count) {
    uint32_t left = slots_add(inventory_slots(game, account), item, wear, count);
    if (left < count) {
        inventory_changed(game, account);
    }
    return left;
}

bool player_is_creative(const Player *player) {
    return player->account->row.mode == MODE_CREATIVE;
}

Stack *player_hand(Player *player) {
    return &player->account->row.slots[player->account->row.selected];
}

const Item *player_held_item(const Game *game, Player *player) {
    return &game->content->items.items[player_hand(player)->item];
}

void player_wear_tool(Game *game, Player *player) {
    int uses = player_held_item(game, player)->uses;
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
    inventory_changed(game, player->account);
}

void player_receive(Game *game, Player *player, Stack stack, BlockPos block) {
    stack.count =
        (uint16_t)inventory_add(game, player->account, stack.item, stack.wear, stack.count);
    if (stack.count) {
        ground_drop(game, block, stack);
    }
}

VerdictMessage inventory_select(Game *game, Player *player, const Message *request) {
    player->account->row.selected = (int)request->items.from;
    player->inventory_told = false;
    list_append(&game->roster.to_save, &player->account->to_save);
    return verdict_ok();
}

VerdictMessage inventory_drop(Game *game, Player *player, const Message *request) {
    Stack *stack = &player->account->row.slots[request->items.from];
    BlockPos feet = cell_containing(player->motion.feet);
    if (stack->count == 0) {
        return verdict_refusal("no_item", "that slot is empty");
    }
    if (player->held || !world_area_ready(game->world, player->anchor)) {
        return verdict_refusal("not_loaded", "the land here is not loaded");
    }
    if (!ground_has_room(game, feet)) {
        return verdict_refusal("ground_full", "too much lies on the ground here");
    }
    int count = request->items.count ? (int)request->items.count : STACK_MAX;
    player->dropped_at = ground_drop(game, feet, stack_take(stack, count));
    player->has_dropped = true;
    inventory_changed(game, player->account);
    return verdict_changed();
}

void inventory_tell(Player *player, Buffer *scratch) {
    if (player->inventory_told) {
        return;
    }
    player->inventory_told = true;
    const PlayerRow *row = &player->account->row;
    scratch->size = 0;
    stacks_encode(row->slots, INVENTORY_SLOTS, scratch);
    outbox_send(player->outbox,
                &(Message){MESSAGE_INVENTORY,
                           .inventory = {row->mode, row->selected, buffer_bytes(scratch)}});
}
