/* The book, and which recipes are ready. */
#include <string.h>

#include "tests/unit/client/playing.h"

static const Recipe *assessed(Game *game, const char *name) {
    Recipes *recipes = &game->player.book.crafting;
    play_ticks(2);
    recipes_assess(recipes, 0, game->player.session.client);
    size_t i = 0;
    while (strcmp(recipes->items[i].name, name) != 0) {
        assert_in_range(++i, 0, recipes->count - 1);
    }
    return &recipes->items[i];
}

TEST(a_recipe_is_ready_only_with_its_bench_in_reach_and_sight) {
    host_start("survival");
    Game *ada = play_join("ada", false);
    host_do("give ada planks 7");
    host_do("give ada stick 8");
    assert_true(assessed(ada, "wooden_pickaxe")->lacks_bench);
    assert_int_equal(assessed(ada, "wooden_pickaxe")->times, 0);
    assert_int_equal(assessed(ada, "stick")->times, 3);

    host_do("setblock 0 4 7 workbench");
    assert_int_equal(assessed(ada, "wooden_pickaxe")->times, 0);
    host_do("setblock 0 4 4 workbench");
    assert_int_equal(assessed(ada, "wooden_pickaxe")->times, 2);
    host_do("fill -2 4 2 2 7 2 stone");
    assert_int_equal(assessed(ada, "wooden_pickaxe")->times, 0);
    play_finish();
}

TEST(ready_recipes_come_first_and_then_keep_their_places) {
    host_start("survival");
    Game *ada = play_join("ada", false);
    const HamletClient *client = ada->player.session.client;
    Recipes *recipes = &ada->player.book.crafting;
    assert_int_equal(recipes_assess(recipes, 0, client), 0);
    host_do("give ada log 40");
    play_ticks(2);
    assert_int_equal(recipes_assess(recipes, 0, client), 1);
    assert_string_equal(recipes->items[0].name, "planks");
    assert_int_equal(recipe_times_for_stack(&recipes->items[0], client), 16);
    host_do("clear ada");
    host_do("give ada planks 2");
    play_ticks(2);
    assert_true(recipes_assess(recipes, 1, client) > 1);
    assert_string_equal(recipes->items[0].name, "planks");
    assert_string_equal(recipes->items[1].name, "stick");

    Typed search = {0};
    typed_set(&search, "Pickaxe wood");
    assert_true(recipe_matches(client, assessed(ada, "wooden_pickaxe"), &search));
    assert_false(recipe_matches(client, assessed(ada, "stone_pickaxe"), &search));
    play_finish();
}

TEST(the_book_has_each_machine) {
    host_start("survival");
    Game *ada = play_join("ada", false);
    const Book *book = &ada->player.book;
    assert_int_equal(book->machines.count,
                     json_array_size(json_object_get(book->index, "machines")));
    const Blueprint *oven = book->machines.items;
    while (strcmp(oven->name, "coke_oven") != 0) {
        oven++;
    }
    assert_int_equal(oven->parts.count, 1);
    assert_int_equal(oven->parts.items[0].count, 27);
    assert_string_equal(oven->parts.items[0].name, "coke_brick");
    play_finish();
}

TEST(a_guide_that_lies_stays_within_bounds) {
    host_start("survival");
    const HamletClient *client = play_join("ada", false)->player.session.client;
    json_t *lies = json_loads("{\"name\": 7, \"size\": [999, -1, null], \"layers\": [[\"xx\"], 3],"
                              " \"key\": [], \"takes\": {\"no_such\": 0, \"#logs\": -5}}",
                              0, NULL);
    static Blueprint blueprint;
    blueprint_read(&blueprint, lies, client);
    assert_memory_equal(blueprint.size, ((int[]){BLUEPRINT_EDGE_MAX, 1, 1}), sizeof(int[3]));
    assert_int_equal(blueprint.parts.count, 0);
    Recipe recipe;
    recipe_read(&recipe, lies, client);
    assert_int_equal(recipe.takes.items[0].id, 0);
    assert_true(hamlet_item_has_tag(client, recipe.takes.items[1].id, "logs"));
    assert_int_equal(recipe_affordable(&recipe, client), 0);
    assert_int_equal(recipe_times_for_stack(&recipe, client), 1);
    json_decref(lies);
    play_finish();
}

TEST(a_trade_is_limited_by_each_price_by_its_stock_and_to_a_stack) {
    host_start("survival");
    Game *ada = play_join("ada", false);
    const HamletClient *client = ada->player.session.client;
    HamletTrade trade = {{{item_id(ada, "wheat"), 8}}, {item_id(ada, "coin"), 1}, 16, 16};
    assert_int_equal(trade_times_possible(&trade, client), 0);
    host_do("give ada wheat 100");
    host_do("give ada stick 7");
    play_ticks(2);
    assert_int_equal(item_carried(client, item_id(ada, "wheat")), 100);
    assert_int_equal(trade_times_possible(&trade, client), 12);
    trade.left = 5;
    assert_int_equal(trade_times_possible(&trade, client), 5);
    trade.takes[1] = (HamletStack){item_id(ada, "stick"), 2};
    assert_int_equal(trade_times_possible(&trade, client), 3);
    trade.gives.item = item_id(ada, "bow");
    assert_int_equal(trade_times_possible(&trade, client), 1);
    play_finish();
}

TEST(a_translated_item_is_shown_so_and_found_in_both_languages) {
    host_start_with("survival", "translations/en.yaml", "Stick: Twig\nFurnace: Stove");
    Game *ada = play_join("ada", false);
    const HamletClient *client = ada->player.session.client;
    for (int tick = 0; !ada->has_models; tick++) {
        assert_in_range(tick, 0, 200);
        play_ticks(1);
    }
    assert_string_equal(item_title(client, hamlet_item_named(client, "stick")).text, "Twig");
    assert_string_equal(title_shown(client, HAMLET_MACHINE_NAME, "furnace").text, "Stove");
    assert_string_equal(title_shown(client, HAMLET_ITEM_NAME, "#logs").text, "Any logs");
    static const char *const words[] = {"stove", "twig", "stick"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        Typed search = {0};
        typed_set(&search, words[i]);
        assert_int_equal(recipe_matches(client, assessed(ada, "stick"), &search), i > 0);
    }
    play_finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_translated_item_is_shown_so_and_found_in_both_languages),
        cmocka_unit_test(a_recipe_is_ready_only_with_its_bench_in_reach_and_sight),
        cmocka_unit_test(ready_recipes_come_first_and_then_keep_their_places),
        cmocka_unit_test(the_book_has_each_machine),
        cmocka_unit_test(a_guide_that_lies_stays_within_bounds),
        cmocka_unit_test(a_trade_is_limited_by_each_price_by_its_stock_and_to_a_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
