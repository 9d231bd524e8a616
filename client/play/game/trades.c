#include "client/play/game/trades.h"

int32_t item_carried(const HamletClient *client, int32_t item) {
    int32_t total = 0;
    for (int32_t slot = 0; slot < HAMLET_INVENTORY_SLOTS; slot++) {
        HamletStack stack;
        hamlet_slot(client, slot, &stack);
        total += stack.item == item ? stack.count : 0;
    }
    return total;
}

int32_t trade_times_possible(const HamletTrade *trade, const HamletClient *client) {
    HamletItem result;
    hamlet_item(client, trade->gives.item, &result);
    int32_t times = MIN_OF(trade->left, MAX_OF(result.stack / trade->gives.count, 1));
    for (size_t i = 0; i < COUNT_OF(trade->takes) && trade->takes[i].count; i++) {
        int32_t paid = item_carried(client, trade->takes[i].item) / trade->takes[i].count;
        times = MIN_OF(times, paid);
    }
    return times;
}
