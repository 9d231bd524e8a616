/* What a client is told of a trader's trades. docs/protocol.md gives the bytes. */
#pragma once

#include "protocol/voxel/items.h"

enum { TRADES_MAX = 16, TRADE_TAKES_MAX = 2, TRADE_STOCK_MAX = 255 };
enum { TRADE_BYTES = (TRADE_TAKES_MAX + 1) * STACK_BYTES + 2 };

typedef struct {
    Stack takes[TRADE_TAKES_MAX], gives; /* only the second that it takes may be empty */
    uint8_t stock, left;                 /* how often it can be made in a day, and today */
} TradeTerms;

typedef struct {
    TradeTerms items[TRADES_MAX];
    int count;
} TradeList;

void trade_list_encode(const TradeList *list, Buffer *out);
/* Takes untrusted bytes. The list is empty if they are wrong. */
bool trade_list_decode(Bytes bytes, size_t item_count, TradeList *list);
