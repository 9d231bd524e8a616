/* Reads the files in trades/. */
#include "server/content/blocks.h"
#include "server/content/recipes.h"

int trades_of(const Trades *trades, int kind, int variant, const Trade *found[TRADES_MAX]) {
    int count = 0;
    for (size_t i = 0; i < trades->count && count < TRADES_MAX; i++) {
        const Trade *trade = &trades->items[i];
        if (trade->kind == kind && (trade->variant == variant || trade->variant == EVERY_VARIANT)) {
            found[count++] = trade;
        }
    }
    return count;
}

static void check_room(Node by, const CreatureKind *kind, const Trades *others, int variant) {
    ARRAY_EACH (i, &kind->variants) {
        const Trade *found[TRADES_MAX];
        const char *name = kind->variants.items[i].name;
        if ((variant == EVERY_VARIANT || variant == (int)i) &&
            trades_of(others, kind->index, (int)i, found) == TRADES_MAX) {
            node_fail(by, "a %s has more than %d trades", name[0] ? name : kind->name, TRADES_MAX);
        }
    }
}

/* "villager smith", or "villager" for every variant. */
static void read_trader(Node by, const CreatureKinds *kinds, const Trades *others, Trade *trade) {
    char *text = text_copy(node_text(by)), *variant = text;
    const char *name = text_next_word(&variant);
    name = name ? name : "";
    const CreatureKind *kind = creature_kind_named(kinds, name);
    if (!kind) {
        node_fail(by, "there is no creature named \"%.80s\"", name);
    } else if (!kind_does(kind, DOES_TRADE)) {
        node_fail(by, "a %s lacks the behaviour trade", kind->name);
    } else if (variant[0] && creature_variant_named(kind, variant) < 0) {
        node_fail(by, "a %s has no variant \"%.80s\"", kind->name, variant);
    } else {
        trade->kind = kind->index;
        trade->variant = variant[0] ? creature_variant_named(kind, variant) : EVERY_VARIANT;
        check_room(by, kind, others, trade->variant);
    }
    free(text);
}

/* Returns how many there are. */
static int read_stacks(Node mapping, const ItemTable *items, size_t most, Stack *stacks) {
    size_t count = node_pair_count(mapping);
    if (count == 0 || count > most) {
        node_fail(mapping, "wanted %s, such as {coin: 2}",
                  most == 1 ? "one item with its count" : "one or two items with their counts");
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        Node key = node_key(mapping, i);
        if (node_text(key)[0] == '#') {
            node_fail(key, "a trade names items, not tags");
        }
        ItemId item = node_item_id(key, items, false);
        if (i > 0 && item == stacks[0].item) {
            node_fail(key, "%s is there already", items->items[item].name);
        }
        stacks[i] = (Stack){item, (uint16_t)node_integer(node_value(mapping, i), 1, STACK_MAX)};
    }
    return (int)count;
}

static Trade read_trade(const Definition *it, const ItemTable *items, const CreatureKinds *kinds,
                        const Trades *others) {
    Trade trade = {0};
    Recipe *recipe = &trade.recipe;
    Stack takes[TRADE_TAKES_MAX];
    text_print(recipe->name, sizeof recipe->name, "%s", it->name);
    node_allow_keys(it->value, (const char *[]){"by", "takes", "gives", "stock", NULL});
    read_trader(node_require(it->value, "by"), kinds, others, &trade);
    recipe->take_count =
        read_stacks(node_require(it->value, "takes"), items, TRADE_TAKES_MAX, takes);
    for (int i = 0; i < recipe->take_count; i++) {
        recipe->takes[i] = (Ingredient){takes[i].item, .count = takes[i].count};
    }
    Node gives = node_require(it->value, "gives");
    recipe->give_count = read_stacks(gives, items, 1, recipe->gives);
    const Item *result = &items->items[recipe->gives[0].item];
    if (recipe->gives[0].count > result->stack) {
        node_fail(gives, "a trade gives at most a stack, which is %d %s", result->stack,
                  result->name);
    }
    trade.stock = (int)node_integer(node_require(it->value, "stock"), 1, TRADE_STOCK_MAX);
    return trade;
}

/* Such a default goes without a word, or removing a kind would fill the log. */
static bool has_lost_its_trader(const Definition *it, const CreatureKinds *kinds) {
    char *text = text_copy(node_text(node_require(it->value, "by"))), *rest = text;
    const char *name = text_next_word(&rest);
    bool is_lost = name && !creature_kind_named(kinds, name);
    free(text);
    return is_lost;
}

bool trades_load(const Definitions *definitions, const ItemTable *items, const CreatureKinds *kinds,
                 Trades *trades, Error *error) {
    /* The host's first, so that it is a default that gives way where a trader has too many. */
    for (int defaults = 0; defaults < 2 && definitions_check(definitions, error); defaults++) {
        EACH_DEFINITION(it, definitions, DEFINITION_TRADE) {
            if (it->is_default == defaults && !(defaults && has_lost_its_trader(it, kinds))) {
                Trade trade = read_trade(it, items, kinds, trades);
                ARRAY_PUSH(trades, trade);
                trades->count -= definition_gives_way(it);
            }
        }
    }
    return definitions_check(definitions, error);
}
