/* Trading, as a client hears of it and asks for it. */
#include "server/game/villagers/trading.h"
#include "server/stream/requests.h"

static TradesMessage describe(Session *session, const Creature *partner, const TradeList *list) {
    Hub *hub = session->hub;
    hub->scratch.size = 0;
    trade_list_encode(list, &hub->scratch);
    TradesMessage trades = {partner->entity.id, trading_openings(session->player),
                            trading_restock_ticks(hub->sim), buffer_bytes(&hub->scratch)};
    const char *variant = creature_variant(partner)->name;
    text_print(trades.name, sizeof trades.name, "%s", variant[0] ? variant : partner->kind->name);
    return trades;
}

void session_send_trades(Session *session) {
    const Sim *sim = session->hub->sim;
    const Creature *partner = trading_partner(sim, session->player);
    if (!partner) {
        if (session->told_trades.opening) {
            session->told_trades = (ToldTrades){0};
            outbox_send(&session->outbox, &(Message){MESSAGE_TRADES});
        }
        return;
    }
    TradeList list = trading_list(sim, partner);
    ToldTrades now = {trading_openings(session->player), sim->tick / DAY_TICKS};
    for (int i = 0; i < list.count; i++) {
        now.left += list.items[i].left;
    }
    if (memcmp(&now, &session->told_trades, sizeof now) != 0) {
        session->told_trades = now;
        outbox_send(&session->outbox,
                    &(Message){MESSAGE_TRADES, .trades = describe(session, partner, &list)});
    }
}

Verdict trades_answer(Session *session, const Message *request) {
    const TradeMessage *asked = &request->trade;
    return trading_trade(session->hub->sim, session->player, (uint32_t)asked->creature,
                         (int)asked->number, (int)asked->times);
}
