/* Lines about trading. */
#include "client/bot/lines.h"

enum { TIMES_MAX = 255 };

/* {name: count} */
static json_t *stacks_json(const Bot *bot, const HamletStack *stacks, size_t count) {
    json_t *object = json_object();
    for (size_t i = 0; i < count && stacks[i].count; i++) {
        object_put(object, hamlet_item_name(bot->client, stacks[i].item),
                   json_integer(stacks[i].count));
    }
    return object;
}

/* Returns NULL, or the failure. */
static json_t *fresh_trader(Bot *bot, HamletTrader *trader) {
    json_t *failed = bot_sync(bot);
    bool open = hamlet_trader(bot->client, trader);
    return failed || open ? failed
                          : failure("no_window", "nobody's trades are open; interact with a "
                                                 "villager first");
}

static json_t *run_trades(Bot *bot, const Arguments *given) {
    (void)given;
    HamletTrader trader;
    json_t *failed = fresh_trader(bot, &trader);
    if (failed) {
        return failed;
    }
    json_t *list = json_array();
    for (int32_t i = 0; i < trader.count; i++) {
        const HamletTrade *it = &trader.trades[i];
        list_add(list,
                 json_pack("{s:i,s:o,s:o,s:i,s:i}", "number", i, "takes",
                           stacks_json(bot, it->takes, COUNT_OF(it->takes)), "gives",
                           stacks_json(bot, &it->gives, 1), "left", it->left, "stock", it->stock));
    }
    return success(json_pack("{s:i,s:s,s:i,s:o}", "creature", trader.creature, "name", trader.name,
                             "restock_ticks", trader.restock_ticks, "trades", list));
}

static json_t *run_trade(Bot *bot, const Arguments *given) {
    int32_t number = given->whole[0], times = *given->text[1] ? given->whole[1] : 1;
    if (number < 0 || number >= HAMLET_TRADES_MAX || times < 1 || times > TIMES_MAX) {
        return failure("usage", "NUMBER is 0 to %d, and TIMES 1 to %d", HAMLET_TRADES_MAX - 1,
                       TIMES_MAX);
    }
    HamletTrader trader;
    json_t *failed = fresh_trader(bot, &trader);
    return failed ? failed : plain_outcome(bot, hamlet_trade(bot->client, number, times));
}

const Line trade_lines[] = {
    {"trades", "", "", run_trades, "The trades that interact has opened"},
    {"trade", "NUMBER [TIMES]", "w?w", run_trade, "Make one of them"},
    {0},
};
