#include "client/bot/hands.h"

static int32_t selected_slot(const Bot *bot) {
    HamletStatus status;
    hamlet_status(bot->client, &status);
    return status.selected;
}

/* Returns whether items matter. A failure shows again in the action that follows. */
static bool refresh(Bot *bot) {
    json_decref(bot_sync(bot));
    HamletStatus status;
    hamlet_status(bot->client, &status);
    return status.mode == HAMLET_SURVIVAL;
}

int32_t slot_with(const Bot *bot, int32_t item, int32_t first, int32_t end) {
    HamletStack stack;
    for (int32_t slot = first; slot < end && hamlet_slot(bot->client, slot, &stack); slot++) {
        if (stack.count && stack.item == item) {
            return slot;
        }
    }
    return -1;
}

void bot_hold_slot(Bot *bot, int32_t slot) {
    if (slot >= HAMLET_HOTBAR_SLOTS) {
        hamlet_move(bot->client, slot, selected_slot(bot), 0);
    } else if (slot >= 0 && slot != selected_slot(bot)) {
        hamlet_select(bot->client, slot);
    }
}

void bot_hold_item(Bot *bot, int32_t item) {
    if (refresh(bot)) {
        bot_hold_slot(bot, slot_with(bot, item, 0, HAMLET_INVENTORY_SLOTS));
    }
}

int32_t bot_held_item(Bot *bot) {
    refresh(bot);
    HamletStack stack;
    hamlet_slot(bot->client, selected_slot(bot), &stack);
    return stack.item;
}

static HamletItem item_in(const Bot *bot, int32_t slot, HamletStack *stack) {
    HamletItem item;
    hamlet_slot(bot->client, slot, stack);
    hamlet_item(bot->client, stack->item, &item);
    return item;
}

void bot_hold_hammer(Bot *bot) {
    HamletStack stack;
    bool wanted = refresh(bot) && !item_in(bot, selected_slot(bot), &stack).is_hammer;
    for (int32_t slot = 0; slot < HAMLET_INVENTORY_SLOTS && wanted; slot++) {
        if (item_in(bot, slot, &stack).is_hammer) {
            bot_hold_slot(bot, slot);
            return;
        }
    }
}

/* Lower is better: getting the drop, then time, then sparing tools, then staying as it is. */
static int64_t cost_of_digging(const Bot *bot, int32_t block, int32_t slot) {
    HamletStack stack;
    bool wears = item_in(bot, slot, &stack).uses > 0;
    int32_t yields, ticks = hamlet_dig_ticks(bot->client, block, stack.item, &yields);
    if (!stack.count && slot >= HAMLET_HOTBAR_SLOTS) {
        return INT64_MAX;
    }
    return ((int64_t)!yields * 65536 + ticks) * 4 + wears * 2 + (slot != selected_slot(bot));
}

void bot_hold_tool_for(Bot *bot, int32_t x, int32_t y, int32_t z) {
    if (!refresh(bot)) {
        return;
    }
    int32_t block = hamlet_block(bot->client, x, y, z), best = 0;
    for (int32_t slot = 1; slot < HAMLET_INVENTORY_SLOTS; slot++) {
        best = cost_of_digging(bot, block, slot) < cost_of_digging(bot, block, best) ? slot : best;
    }
    bot_hold_slot(bot, best);
}
