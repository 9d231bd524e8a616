#include "protocol/wire/trades.h"

void trade_list_encode(const TradeList *list, Buffer *out) {
    for (const TradeTerms *it = list->items; it < list->items + list->count; it++) {
        stacks_encode(it->takes, TRADE_TAKES_MAX, out);
        stacks_encode(&it->gives, 1, out);
        buffer_number(out, it->stock, 1);
        buffer_number(out, it->left, 1);
    }
}

bool trade_list_decode(Bytes bytes, size_t item_count, TradeList *list) {
    Reader reader = {bytes};
    list->count = (int)MIN_OF(bytes.size / TRADE_BYTES, TRADES_MAX);
    for (TradeTerms *it = list->items; it < list->items + list->count; it++) {
        stacks_decode(it->takes, TRADE_TAKES_MAX, &reader, item_count);
        stacks_decode(&it->gives, 1, &reader, item_count);
        it->stock = (uint8_t)read_number(&reader, 1);
        it->left = (uint8_t)read_at_most(&reader, 1, it->stock);
        reader.failed |= !it->takes[0].count || !it->gives.count;
    }
    list->count = reader_finished(&reader) ? list->count : 0;
    return reader_finished(&reader);
}
