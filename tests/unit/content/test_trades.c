/* Trades: what is refused, what gives way, and that no round of them makes a profit from nothing.
 */
#include <math.h>

#include "server/tools/economy.h"
#include "tests/support/testing.h"

#define TERMS "takes: {coin: 1}, gives: {dirt: 1}, stock: 1"
#define SMITH "a:\n  by: villager smith\n"

static bool load_with(const char *file, const char *text, Content *content, Error *error) {
    Sources sources = sources_with(file, text);
    bool loaded = content_load(&sources, &(KnownNames){0}, content, error);
    sources_free(&sources);
    return loaded;
}

static Content content_with(const char *file, const char *text) {
    Content content;
    Error error;
    ASSERT_OK(load_with(file, text, &content, &error), &error);
    return content;
}

static void assert_refused(const char *file, const char *text, int line, const char *cause) {
    Content content;
    Error error;
    assert_false(load_with(file, text, &content, &error));
    char *place = text_format("%s:%d:", file, line);
    assert_contains(error.message, place);
    assert_contains(error.message, cause);
    free(place);
    content_free(&content);
}

static int trades_by(const Content *content, const char *variant, const Trade *found[TRADES_MAX]) {
    const CreatureKind *kind = creature_kind_named(&content->creatures, "villager");
    return trades_of(&content->trades, kind->index, creature_variant_named(kind, variant), found);
}

TEST(a_wrong_trade_is_refused_with_its_line_and_cause) {
    static const struct {
        const char *text;
        int line;
        const char *cause;
    } wrong[] = {
        {"\na: {" TERMS "}\n", 2, "by"},
        {"\na: {by: pedlar, " TERMS "}\n", 2, "no creature named \"pedlar\""},
        {"\na: {by: villager mayor, " TERMS "}\n", 2, "no variant \"mayor\""},
        {"\na: {by: sheep, " TERMS "}\n", 2, "lacks the behaviour trade"},
        {SMITH "  takes: {ruby: 1}\n", 3, "no item named \"ruby\""},
        {SMITH "  takes: {'#logs': 1}\n", 3, "not tags"},
        {SMITH "  takes: {coin: 0}\n", 3, "999"},
        {SMITH "  takes: {coin: 1, dirt: 1, sand: 1}\n", 3, "one or two items"},
        {SMITH "  takes: {coin: 1}\n  gives: {bow: 2}\n", 4, "at most a stack"},
        {SMITH "  takes: {coin: 1}\n  gives: {bow: 1}\n  stock: 256\n", 5, "255"},
    };
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_refused("trades/x.yaml", wrong[i].text, wrong[i].line, wrong[i].cause);
    }
}

TEST(food_brings_its_tag_and_armour_needs_its_place) {
    const ItemTable *items = &default_content()->items;
    const Item *carrots = &items->items[item_named(items, "carrots")];
    assert_int_equal(carrots->food, 3);
    assert_true(text_has_word(carrots->tags, "food") && text_has_word(carrots->tags, "plants"));
    assert_int_equal(items->items[item_named(items, "steel_sword")].damage, 8);
    assert_int_equal(items->items[item_named(items, "iron_leggings")].armour, 4);
    assert_refused("items/x.yaml", "a:\n  tile: coal\n  armour: 2\n", 3, "helmets");
    assert_refused("items/x.yaml", "a:\n  tile: coal\n  food: 21\n", 3, "20");
}

TEST(a_hosts_trades_push_out_defaults_but_not_each_other) {
    char text[2048] = "";
    for (int i = 0; i <= TRADES_MAX; i++) {
        if (i == TRADES_MAX - 1) {
            Content content = content_with("trades/x.yaml", text);
            const Trade *found[TRADES_MAX];
            assert_int_equal(trades_by(&content, "priest", found), TRADES_MAX);
            assert_string_equal(found[0]->recipe.name, "own_0");
            assert_string_equal(found[TRADES_MAX - 1]->recipe.name, "priest_buys_rotten_flesh");
            content_free(&content);
        }
        text_print(text + strlen(text), sizeof text - strlen(text),
                   "own_%d: {by: villager priest, " TERMS "}\n", i);
    }
    assert_refused("trades/x.yaml", text, TRADES_MAX + 1, "a priest has more than 16 trades");
}

TEST(a_host_may_do_without_what_the_defaults_trade) {
    const Trade *found[TRADES_MAX];
    Content content =
        content_with("remove.yaml", "items: [iron_ingot]\ntrades: [smith_sells_bow]\n");
    assert_int_equal(trades_by(&content, "smith", found),
                     trades_by(default_content(), "smith", found) - 2);
    assert_null(recipes_find(&content.crafting, "iron_sword"));
    content_free(&content);
    content = content_with("remove.yaml", "items: [coin]\n");
    assert_int_equal(content.trades.count, 0);
    content_free(&content);
    content = content_with("blocks/x.yaml", "lead:\nbone:\ncoin:\n");
    assert_int_not_equal(content.items.items[item_named(&content.items, "lead")].block, BLOCK_AIR);
    content_free(&content);
}

/* The values are the proof: a round that loses nothing and gains something would add value. */
TEST(no_round_of_the_defaults_makes_a_profit_from_nothing) {
    Economy economy = economy_examine(default_content());
    assert_int_equal(economy.finding, GAIN_NONE);
    ARRAY_EACH (good, &economy.goods) {
        assert_true(economy.values[good] >= 1 && economy.values[good] < 1e6);
    }
    size_t trades = 0, named = 0;
    ARRAY_EACH (rule, &economy.exchanges) {
        const Exchange *exchange = &economy.exchanges.items[rule];
        double added = 0;
        ARRAY_EACH (i, &exchange->flows) {
            added += exchange->flows.items[i].net * economy.values[exchange->flows.items[i].good];
        }
        assert_true(added < 1e-7);
        named += exchange->name != NULL;
        trades += exchange->name && text_starts_with(exchange->name, "the trade");
    }
    assert_int_equal(trades, default_content()->trades.count);
    assert_true(trades > 60 && named > trades + default_content()->crafting.count);
    economy_free(&economy);
}

#define SELLS(coins, what)                                                                         \
    "{by: villager butcher, takes: {coin: " #coins "}, gives: " what ", stock: 1}\n"
#define BUYS(what, coins)                                                                          \
    "{by: villager butcher, takes: " what ", gives: {coin: " #coins "}, stock: 1}\n"

TEST(a_price_that_is_wrong_by_one_is_found_with_its_round) {
    static const struct {
        const char *file, *text, *step; /* NULL where nothing is gained */
    } cases[] = {
        {"trades/x.yaml", "a: " SELLS(1, "{wheat: 8}"), NULL},
        {"trades/x.yaml", "a: " SELLS(1, "{wheat: 9}"), "the trade farmer_buys_wheat"},
        /* Through a tag, and a recipe: 4 wool are 8 string. */
        {"trades/x.yaml", "a: " SELLS(1, "{red_wool: 4}"), NULL},
        {"trades/x.yaml", "a: " SELLS(1, "{red_wool: 5}"), "the recipe string"},
        /* The press needs fuel, and 2 coins for a plate do not pay for it. */
        {"trades/x.yaml", "a: " SELLS(2, "{iron_ingot: 1}") "b: " SELLS(9, "{coal: 1}"), NULL},
        {"trades/x.yaml", "a: " SELLS(1, "{iron_ingot: 1}") "b: " SELLS(9, "{coal: 1}"),
         "iron_plate in the metal_press"},
        /* Only the by-product pays. */
        {"trades/x.yaml", "a: " SELLS(2, "{coal: 1}") "b: " BUYS("{creosote: 1}", 2),
         "coke in the coke_oven"},
        {"trades/x.yaml", "a: " SELLS(1, "{coal_ore: 6}"), "placing and digging coal_ore"},
        {"recipes/x.yaml", "unpick: {takes: {red_carpet: 4}, gives: {red_wool: 3}}", "unpick"},
        {"blocks/x.yaml", "hay: {drops: {hay: [0, 2]}}\n", NULL},
        {"blocks/x.yaml", "hay: {drops: {hay: [1, 2]}}\n", "placing and digging hay"},
        {"blocks/x.yaml", "hay: {also_drops: {wheat: {chance: 1}}}\n", "placing and digging hay"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Content content = content_with(cases[i].file, cases[i].text);
        Economy economy = economy_examine(&content);
        char *round = economy.finding == GAIN_ENDLESS ? economy_round_text(&economy) : NULL;
        if (economy.finding != (cases[i].step ? GAIN_ENDLESS : GAIN_NONE)) {
            fail_msg("%s: %s", cases[i].text, round ? round : "nothing was found");
        }
        assert_contains(round ? round : "", cases[i].step ? cases[i].step : "");
        free(round);
        economy_free(&economy);
        content_free(&content);
    }
}

/* Either answer can be checked without the method. */
TEST(random_rules_get_values_or_a_round_that_hold) {
    enum { GOODS = 12, RULES = 16 };
    uint64_t seed = 7;
    int found[GAIN_UNKNOWN + 1] = {0};
    for (int trial = 0; trial < 2000; trial++) {
        double nets[GOODS][RULES] = {{0}}, values[GOODS], rates[RULES], gained = 0;
        for (int i = 0; i < 4 * RULES; i++) {
            nets[random_below(&seed, GOODS)][i / 4] +=
                (i % 2 ? 1 : -1) * (1 + random_below(&seed, 4));
        }
        GainFinding finding = simplex_find_gain(&nets[0][0], GOODS, RULES, values, rates);
        found[finding]++;
        for (int rule = 0; rule < RULES && finding == GAIN_NONE; rule++) {
            double added = 0;
            for (int good = 0; good < GOODS; good++) {
                added += nets[good][rule] * values[good];
            }
            assert_true(added < 1e-6);
        }
        for (int good = 0; good < GOODS && finding == GAIN_ENDLESS; good++) {
            double net = 0;
            for (int rule = 0; rule < RULES; rule++) {
                net += nets[good][rule] * fmax(rates[rule], 0);
            }
            assert_true(net > -1e-6);
            gained += net;
        }
        assert_true(finding == GAIN_NONE || gained > 1e-6);
    }
    assert_true(found[GAIN_NONE] > 100 && found[GAIN_ENDLESS] > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_trade_is_refused_with_its_line_and_cause),
        cmocka_unit_test(food_brings_its_tag_and_armour_needs_its_place),
        cmocka_unit_test(a_hosts_trades_push_out_defaults_but_not_each_other),
        cmocka_unit_test(a_host_may_do_without_what_the_defaults_trade),
        cmocka_unit_test(no_round_of_the_defaults_makes_a_profit_from_nothing),
        cmocka_unit_test(a_price_that_is_wrong_by_one_is_found_with_its_round),
        cmocka_unit_test(random_rules_get_values_or_a_round_that_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
