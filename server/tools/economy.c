#include "server/tools/economy.h"

#include <math.h>

#include "server/report/log.h"

/* Work is counted in hundreds of ticks, so that all amounts are of like size. */
enum { WORK_TICKS = 100, CELLS_MAX = 1 << 22 };

/* Takes the name. The result lasts until the next is added. */
static Exchange *add_exchange(Economy *economy, char *name) {
    ARRAY_PUSH(&economy->exchanges, (Exchange){name});
    return &economy->exchanges.items[economy->exchanges.count - 1];
}

static void add_flow(Exchange *exchange, size_t good, double net) {
    if (good != ITEM_NONE) {
        ARRAY_PUSH(&exchange->flows, ((Flow){good, net}));
    }
}

static void add_swap(Economy *economy, char *name, size_t from, size_t to, double count) {
    Exchange *exchange = add_exchange(economy, name);
    add_flow(exchange, from, -1);
    add_flow(exchange, to, count);
}

static size_t good_of(Economy *economy, const Ingredient *ingredient, const ItemTable *items) {
    if (ingredient->item) {
        return ingredient->item;
    }
    BlockText name = ingredient_text(ingredient, items);
    size_t good = items->count;
    while (good < economy->goods.count && strcmp(economy->goods.items[good], name.text) != 0) {
        good++;
    }
    if (good == economy->goods.count) {
        ARRAY_PUSH(&economy->goods, text_copy(name.text));
        ARRAY_EACH (id, items) {
            if (ingredient_accepts(ingredient, items, (ItemId)id)) {
                add_swap(economy, NULL, id, good, 1);
            }
        }
    }
    return good;
}

static Exchange *add_recipe(Economy *economy, char *name, const Recipe *recipe,
                            const ItemTable *items) {
    size_t goods[RECIPE_TAKES_MAX];
    for (int i = 0; i < recipe->take_count; i++) {
        goods[i] = good_of(economy, &recipe->takes[i], items);
    }
    Exchange *exchange = add_exchange(economy, name);
    for (int i = 0; i < recipe->take_count; i++) {
        add_flow(exchange, goods[i], -recipe->takes[i].count);
    }
    for (int i = 0; i < recipe->give_count; i++) {
        add_flow(exchange, recipe->gives[i].item, recipe->gives[i].count);
    }
    return exchange;
}

static void add_station(Economy *economy, const StationKind *kind, const ItemTable *items) {
    size_t work = ITEM_NONE;
    if (kind->fuels.count) {
        work = economy->goods.count;
        ARRAY_PUSH(&economy->goods, text_format("fuel for the %s", kind->name));
    }
    ARRAY_EACH (id, items) {
        int32_t ticks = station_kind_fuel_ticks(kind, items, (ItemId)id);
        if (ticks) {
            add_swap(economy, NULL, id, work, (double)ticks / WORK_TICKS);
        }
    }
    ARRAY_EACH (i, &kind->recipes) {
        const Recipe *recipe = &kind->recipes.items[i];
        char *name = text_format("%s in the %s", recipe->name, kind->name);
        add_flow(add_recipe(economy, name, recipe, items), work,
                 -(double)recipe->ticks / WORK_TICKS);
    }
}

/* Chance counts by its mean. */
static void add_digging(Economy *economy, const Content *content, ItemId item, BlockId asked) {
    BlockId placed_as = content->rules.items[asked].placed_as, id = placed_as ? placed_as : asked;
    const Block *block = &content->blocks.items[id];
    const BlockRules *rules = &content->rules.items[id];
    ItemId emptied = content->items.items[item].emptied;
    const LootLine *first = rules->drops.items;
    if (rules->drops.count == 1 && first->item == item && first->counts[1] <= 1 && !emptied) {
        return;
    }
    Exchange *exchange = add_exchange(economy, text_format("placing and digging %s", block->text));
    add_flow(exchange, item, -1);
    add_flow(exchange, emptied, 1);
    for (size_t i = 0; i < rules->drops.count && block->shape != SHAPE_LIQUID; i++) {
        const LootLine *line = &rules->drops.items[i];
        add_flow(exchange, line->item, line->chance * (line->counts[0] + line->counts[1]) / 200.);
    }
}

static void add_placing(Economy *economy, const Content *content, ItemId id) {
    const Item *item = &content->items.items[id];
    const Block *blocks = content->blocks.items, *own = &blocks[item->block];
    ARRAY_EACH (block, &content->blocks) {
        BlockId family = blocks[block].family;
        bool is_kin = family == own->family || family == blocks[own->wall_form].family;
        if (item->places_exactly ? block == item->block : is_kin && blocks[block].placeable) {
            add_digging(economy, content, id, (BlockId)block);
        }
    }
    const Liquid *liquid = liquid_of(&content->liquids, item->block).liquid;
    if (liquid && liquid->renews && item_is_empty_bucket(&content->items.items[item->emptied])) {
        add_swap(economy, text_format("filling a %s", item->name), item->emptied, id, 1);
    }
}

static void add_content(Economy *economy, const Content *content) {
    const ItemTable *items = &content->items;
    ARRAY_EACH (id, items) {
        ARRAY_PUSH(&economy->goods, text_copy(items->items[id].name));
    }
    ARRAY_EACH (i, &content->trades) {
        const Recipe *recipe = &content->trades.items[i].recipe;
        add_recipe(economy, text_format("the trade %s", recipe->name), recipe, items);
    }
    ARRAY_EACH (i, &content->crafting) {
        const Recipe *recipe = &content->crafting.items[i];
        add_recipe(economy, text_format("the recipe %s", recipe->name), recipe, items);
    }
    ARRAY_EACH (i, &content->stations.kinds) {
        add_station(economy, &content->stations.kinds.items[i], items);
    }
    ARRAY_EACH (i, &content->multiblocks) {
        add_station(economy, &content->multiblocks.items[i].station, items);
    }
    ARRAY_EACH (id, items) {
        if (items->items[id].block) {
            add_placing(economy, content, (ItemId)id);
        }
    }
}

/* Sets the rates, if it finds a round. */
static GainFinding solve(Economy *economy) {
    size_t goods = economy->goods.count, rules = economy->exchanges.count;
    double *nets = memory_zeroed(goods * rules + 1, sizeof(double));
    double *rates = memory_zeroed(rules + 1, sizeof(double));
    for (size_t rule = 0; rule < rules; rule++) {
        const Exchange *exchange = &economy->exchanges.items[rule];
        for (size_t i = 0; i < exchange->flows.count && !exchange->is_left_out; i++) {
            nets[exchange->flows.items[i].good * rules + rule] += exchange->flows.items[i].net;
        }
    }
    GainFinding finding = simplex_find_gain(nets, goods, rules, economy->values, rates);
    for (size_t rule = 0; rule < rules && finding == GAIN_ENDLESS; rule++) {
        economy->exchanges.items[rule].rate = rates[rule];
    }
    free(nets);
    free(rates);
    return finding;
}

/* Leaves out each step that the round can do without, such as one that only spends the profit. */
static void shorten_round(Economy *economy) {
    ARRAY_EACH (i, &economy->exchanges) {
        economy->exchanges.items[i].is_left_out = economy->exchanges.items[i].rate == 0;
    }
    ARRAY_EACH (i, &economy->exchanges) {
        Exchange *step = &economy->exchanges.items[i];
        step->is_left_out = true;
        step->is_left_out = step->rate == 0 || solve(economy) == GAIN_ENDLESS;
    }
}

Economy economy_examine(const Content *content) {
    Economy economy = {.finding = GAIN_UNKNOWN};
    add_content(&economy, content);
    if (economy.goods.count * economy.exchanges.count <= CELLS_MAX) {
        economy.values = memory_zeroed(economy.goods.count, sizeof(double));
        economy.finding = solve(&economy);
    }
    if (economy.finding == GAIN_ENDLESS) {
        shorten_round(&economy);
    }
    return economy;
}

static void append_listed(Buffer *list, const char *name) {
    buffer_append_text(list, list->size ? ", " : "");
    buffer_append_text(list, name);
}

char *economy_round_text(const Economy *economy) {
    Buffer steps = {0}, gains = {0};
    double *nets = memory_zeroed(economy->goods.count, sizeof(double)), most = 0;
    ARRAY_EACH (rule, &economy->exchanges) {
        const Exchange *exchange = &economy->exchanges.items[rule];
        if (exchange->rate > 0 && exchange->name) {
            append_listed(&steps, exchange->name);
        }
        ARRAY_EACH (i, &exchange->flows) {
            const Flow *flow = &exchange->flows.items[i];
            nets[flow->good] += exchange->rate * flow->net;
            most = fmax(most, exchange->rate * flow->net);
        }
    }
    ARRAY_EACH (good, &economy->goods) {
        if (nets[good] > most * 1e-9) {
            append_listed(&gains, economy->goods.items[good]);
        }
    }
    char *text = text_format("players can get %s from nothing, by a round of %s",
                             buffer_finish_text(&gains), buffer_finish_text(&steps));
    buffer_free(&steps);
    buffer_free(&gains);
    free(nets);
    return text;
}

void economy_free(Economy *economy) {
    ARRAY_EACH (i, &economy->goods) {
        free(economy->goods.items[i]);
    }
    ARRAY_EACH (i, &economy->exchanges) {
        free(economy->exchanges.items[i].name);
        ARRAY_FREE(&economy->exchanges.items[i].flows);
    }
    ARRAY_FREE(&economy->goods);
    ARRAY_FREE(&economy->exchanges);
    free(economy->values);
}

void economy_warn(const Content *content) {
    Economy economy = economy_examine(content);
    if (economy.finding == GAIN_ENDLESS) {
        char *text = economy_round_text(&economy);
        log_line(LOG_WARNING, "%s", text);
        free(text);
    } else if (economy.finding == GAIN_UNKNOWN) {
        log_line(LOG_WARNING, "there are too many items and recipes to tell whether a round of "
                              "them makes a profit from nothing");
    }
    economy_free(&economy);
}
