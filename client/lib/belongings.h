/* The client's copy of its vitals, its inventory and of the window that is open. */
#pragma once

#include "protocol/voxel/items.h"
#include "protocol/voxel/player.h"
#include "protocol/wire/messages.h"
#include "protocol/wire/trades.h"

/* A zeroed one is empty. */
typedef struct {
    Mode mode;
    int selected;
    Stack slots[INVENTORY_SLOTS + STATION_SLOTS_MAX];
    int window_slots;
    WindowMessage window; /* without its bytes */
    uint32_t window_told_ms;
    TradesMessage trader; /* without its bytes */
    TradeList trades;
    uint32_t trader_told_ms;
    bool has_vitals;
    VitalsMessage vitals; /* without its bytes */
    Stack worn[ARMOUR_SLOTS];
} Belongings;

/* Takes inventory and window. False if the message is wrong. */
bool belongings_apply(Belongings *belongings, const Message *message, size_t item_count,
                      uint32_t now_ms);
/* False likewise. */
bool belongings_apply_vitals(Belongings *belongings, const VitalsMessage *vitals,
                             size_t item_count);
