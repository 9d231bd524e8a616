/* The client's copy of the trades that are open. */
#include "base/text.h"
#include "client/lib/client.h"

_Static_assert((int)HAMLET_TRADES_MAX == (int)TRADES_MAX, "hamlet.h has the protocol's limit");

bool client_take_trades(HamletClient *client, const Message *message) {
    Belongings *own = &client->belongings;
    client_add_event(client, HAMLET_SLOTS_CHANGED, "", "");
    own->trader = message->trades;
    own->trader.trades = (Bytes){0};
    own->trader_told_ms = client_now_ms(client);
    return trade_list_decode(message->trades.trades, client->replica.items.count, &own->trades);
}

static HamletStack public_stack(Stack stack) {
    return (HamletStack){stack.item, stack.count};
}

int32_t hamlet_trader(const HamletClient *client, HamletTrader *trader) {
    const Belongings *own = &client->belongings;
    *trader = (HamletTrader){0};
    if (!own->trader.creature) {
        return 0;
    }
    int64_t ticks_since = (client_now_ms(client) - own->trader_told_ms) / HAMLET_STEP_MS;
    *trader = (HamletTrader){own->trader.opening, (int32_t)own->trader.creature,
                             (int32_t)MAX_OF(own->trader.restock_ticks - ticks_since, 0),
                             own->trades.count};
    text_print(trader->name, sizeof trader->name, "%s", own->trader.name);
    for (int i = 0; i < own->trades.count; i++) {
        const TradeTerms *it = &own->trades.items[i];
        trader->trades[i] = (HamletTrade){{public_stack(it->takes[0]), public_stack(it->takes[1])},
                                          public_stack(it->gives),
                                          it->stock,
                                          it->left};
    }
    return 1;
}

int64_t hamlet_trade(HamletClient *client, int32_t number, int32_t times) {
    return send_request(
        client,
        (Message){MESSAGE_TRADE, .trade = {client->belongings.trader.creature, number, times}});
}
