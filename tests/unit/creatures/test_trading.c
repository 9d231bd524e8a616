/* Trading with villagers, through real clients. */
#include "server/game/creatures/creatures.h"
#include "server/game/villagers/trading.h"
#include "server/sim/commits.h"
#include "tests/unit/play/handling.h"

/* The smith's first trades. */
#define OWN_TRADES                                                                                 \
    "ore: {by: villager smith, takes: {iron_ore: 3}, gives: {coin: 2}, stock: 4}\n"                \
    "blade: {by: villager smith, takes: {coin: 4, stick: 1}, gives: {titanium_sword: 1}, stock: "  \
    "9}\n"
enum { ORE, BLADE };

typedef struct {
    Rig *rig;
    Actor *ada;
    uint32_t smith;
} Shop;

static Creature *smith_of(const Shop *shop) {
    return creature_by_id(shop->rig->sim, shop->smith);
}

static const char *open_trades(const Shop *shop, Actor *actor) {
    static Verdict verdict;
    verdict = trading_open(shop->rig->sim, actor->session->player, smith_of(shop));
    actor_sync(actor);
    return verdict.error;
}

/* The smith is not yet kept, and stands at 2.5 4 0.5. */
static Shop open_shop(void) {
    Shop shop = {rig_start(SURVIVAL, "trades/own.yaml", OWN_TRADES, NULL)};
    shop.ada = rig_join(shop.rig, "ada");
    Sim *sim = shop.rig->sim;
    const CreatureKind *kind = creature_kind_named(&sim->content->creatures, "villager");
    shop.smith = creature_add(sim, kind, creature_variant_named(kind, "smith"),
                              (Vector){{5 * UNIT / 2, 4 * (int64_t)UNIT, UNIT / 2}})
                     ->entity.id;
    assert_done(open_trades(&shop, shop.ada));
    return shop;
}

static const char *trade(Actor *actor, int number, int times) {
    return actor_await(actor, hamlet_trade(actor->client, number, times));
}

static HamletTrader seen_by(Actor *actor) {
    HamletTrader trader;
    actor_sync(actor);
    hamlet_trader(actor->client, &trader);
    return trader;
}

/* Puts the actor beside the smith, wherever that has gone. */
static void come_back(const Shop *shop, Actor *actor) {
    actor_stand(actor, block_plus(creature_cell(smith_of(shop)), AT(1, 0, 0)));
    assert_done(open_trades(shop, actor));
}

TEST(a_trade_is_made_whole_or_not_at_all) {
    Shop shop = open_shop();
    Actor *ada = shop.ada;
    HamletTrader trader = seen_by(ada);
    assert_string_equal(trader.name, "smith");
    assert_int_equal(trader.count, TRADES_MAX);
    assert_int_equal(trader.trades[BLADE].takes[1].item, hamlet_item_named(ada->client, "stick"));
    actor_give(ada, "iron_ore", 10);
    assert_string_equal(trade(ada, ORE, 4), "no_item");
    assert_false(smith_of(&shop)->is_kept);
    assert_done(trade(ada, ORE, 3));
    assert_int_equal(actor_count(ada, "iron_ore"), 1);
    assert_int_equal(actor_count(ada, "coin"), 6);
    assert_int_equal(seen_by(ada).trades[ORE].left, 1);

    assert_string_equal(trade(ada, BLADE, 1), "no_item");
    actor_give(ada, "stick", 2);
    rig_do(shop.rig, "give ada dirt %d", (INVENTORY_SLOTS - 3) * 64);
    assert_string_equal(trade(ada, BLADE, 1), "no_room");
    assert_int_equal(actor_count(ada, "coin"), 6);
    assert_int_equal(seen_by(ada).trades[BLADE].left, 9);
    assert_done(actor_drop(ada, "stick", 1)); /* the last one makes room as it goes */
    assert_done(trade(ada, BLADE, 1));
    assert_int_equal(actor_count(ada, "titanium_sword"), 1);
    assert_int_equal(actor_count(ada, "coin"), 2);
    assert_int_equal(hamlet_trade(ada->client, TRADES_MAX, 1), 0);
    assert_int_equal(hamlet_trade(ada->client, ORE, 0), 0);
    rig_finish(shop.rig);
}

TEST(customers_share_a_stock_which_returns_by_the_worlds_age) {
    Shop shop = open_shop();
    Actor *ada = shop.ada, *bob = rig_join(shop.rig, "bob");
    actor_give(ada, "iron_ore", 60);
    actor_give(bob, "iron_ore", 60);
    come_back(&shop, bob);
    assert_done(trade(ada, ORE, 3));
    assert_int_equal(seen_by(bob).trades[ORE].left, 1);
    assert_string_equal(trade(bob, ORE, 2), "sold_out");
    assert_done(trade(bob, ORE, 1));
    rig_do(shop.rig, "time 23990");
    rig_ticks(shop.rig, 20);
    assert_string_equal(trade(ada, ORE, 1), "sold_out");

    Sim *sim = shop.rig->sim;
    sim->tick += (uint64_t)trading_restock_ticks(sim) - 20;
    assert_int_equal(seen_by(ada).trades[ORE].left, 0);
    rig_ticks(shop.rig, 20);
    assert_int_equal(seen_by(ada).trades[ORE].left, 4);
    assert_done(trade(ada, ORE, 4));
    assert_string_equal(trade(bob, ORE, 1), "sold_out");
    rig_finish(shop.rig);
}

TEST(the_goods_and_the_stock_are_saved_in_one_commit) {
    Shop shop = open_shop();
    actor_give(shop.ada, "iron_ore", 9);
    rig_settle(shop.rig);
    uint64_t before = commit_stats(shop.rig->sim).started;
    assert_done(trade(shop.ada, ORE, 3));
    rig_settle(shop.rig);
    assert_int_equal(commit_stats(shop.rig->sim).started, before + 1);
    rig_restart(shop.rig);
    Actor *ada = rig_join(shop.rig, "ada");
    shop.smith = entities_all(shop.rig->sim, ENTITY_CREATURE)->items[0]->id;
    come_back(&shop, ada);
    assert_int_equal(actor_count(ada, "coin"), 6);
    assert_int_equal(seen_by(ada).trades[ORE].left, 1);
    rig_finish(shop.rig);
}

static void assert_closed(Actor *actor) {
    assert_int_equal(seen_by(actor).creature, 0);
    assert_string_equal(trade(actor, ORE, 1), "no_window");
}

TEST(trading_ends_when_the_trader_is_far_asleep_or_gone_or_another_window_opens) {
    Shop shop = open_shop();
    Actor *ada = shop.ada;
    Sim *sim = shop.rig->sim;
    actor_give(ada, "iron_ore", 60);
    rig_do(shop.rig, "setblock 0 4 2 chest");
    assert_done(actor_use(ada, AT(0, 4, 2)));
    assert_closed(ada);
    assert_done(open_trades(&shop, ada));
    assert_false(actor_has_window(ada));
    assert_int_equal(seen_by(ada).opening, 2);
    assert_done(actor_await(ada, hamlet_close_window(ada->client)));
    assert_closed(ada);

    come_back(&shop, ada);
    actor_stand(ada, block_plus(creature_cell(smith_of(&shop)), AT(8, 0, 0)));
    assert_closed(ada);
    assert_string_equal(open_trades(&shop, ada), "too_far");

    come_back(&shop, ada);
    Player *player = ada->session->player;
    assert_string_equal(trading_trade(sim, player, shop.smith + 1, ORE, 1).error, "no_window");
    smith_of(&shop)->pose = POSE_SLEEPING;
    assert_string_equal(trading_trade(sim, player, shop.smith, ORE, 1).error, "no_window");
    assert_string_equal(open_trades(&shop, ada), "asleep");
    smith_of(&shop)->pose = POSE_STANDING;

    come_back(&shop, ada);
    creature_remove(sim, smith_of(&shop));
    assert_closed(ada);
    assert_int_equal(actor_count(ada, "iron_ore"), 60);
    rig_finish(shop.rig);
}

static bool stands_for_customer(const Shop *shop) {
    return smith_of(shop)->doing == DOES_TRADE && smith_of(shop)->target;
}

TEST(a_trader_faces_its_customer_but_cannot_be_held_for_ever) {
    Shop shop = open_shop();
    Sim *sim = shop.rig->sim;
    Player *player = shop.ada->session->player;
    Vector feet = smith_of(&shop)->entity.motion.feet;
    int stood = 0;
    for (; stands_for_customer(&shop) && stood < 2 * TRADE_PATIENCE_TICKS; stood++) {
        assert_memory_equal(&smith_of(&shop)->entity.motion.feet, &feet, sizeof feet);
        assert_int_equal(look_heading(smith_of(&shop)->entity.look), FACE_WEST);
        if (stood % 7 == 0) {
            assert_done(trading_open(sim, player, smith_of(&shop)).error);
        }
        sim_hurry(sim);
    }
    assert_in_range(stood, TRADE_PATIENCE_TICKS - 30, TRADE_PATIENCE_TICKS);
    actor_give(shop.ada, "iron_ore", 3);
    come_back(&shop, shop.ada);
    assert_false(stands_for_customer(&shop));
    assert_done(trade(shop.ada, ORE, 1)); /* for whoever keeps up with it */
    for (int i = 0; i < TRADE_BREAK_TICKS + 10; i++) {
        sim_hurry(sim);
    }
    come_back(&shop, shop.ada);
    assert_true(stands_for_customer(&shop));
    rig_finish(shop.rig);
}

TEST(a_guest_may_not_trade) {
    Shop shop = open_shop();
    actor_give(shop.ada, "iron_ore", 3);
    rig_do(shop.rig, "role ada guest");
    assert_string_equal(trade(shop.ada, ORE, 1), "not_allowed");
    rig_finish(shop.rig);
}

TEST(a_rollback_takes_what_a_thief_has_bought_with_the_loot) {
    Shop shop = open_shop();
    Actor *eve = rig_join(shop.rig, "eve");
    rig_do(shop.rig, "setblock 0 4 2 chest");
    actor_give(shop.ada, "iron_ore", 6);
    assert_done(actor_use(shop.ada, AT(0, 4, 2)));
    assert_done(actor_put(shop.ada, "iron_ore", 0));
    assert_done(actor_use(eve, AT(0, 4, 2)));
    assert_done(actor_take(eve, "iron_ore", 0));
    actor_give(eve, "stick", 1);
    come_back(&shop, eve);
    assert_done(trade(eve, ORE, 2));
    assert_done(trade(eve, BLADE, 1));
    assert_contains(rig_ask(shop.rig, "rollback eve 1h"), "\"created\":{}");
    assert_contains(rig_ask(shop.rig, "contents 0 4 2"), "\"items\":{\"iron_ore\":6}");
    assert_contains(rig_ask(shop.rig, "player eve"), "\"items\":{\"stick\":1}");
    rig_finish(shop.rig);
}

TEST(a_client_refuses_damaged_trades) {
    const TradeList sound = {{{{{1, 2}}, {2, 1}, 5, 5}}, 1};
    TradeList wrong[] = {sound, sound, sound, sound}, list;
    wrong[0].items[0].left = 6;
    wrong[1].items[0].gives = (Stack){0};
    wrong[2].items[0].takes[0] = (Stack){0};
    wrong[3].items[0].takes[1] = (Stack){3, 1};
    for (size_t i = 0; i <= COUNT_OF(wrong); i++) {
        Buffer bytes = {0};
        trade_list_encode(i < COUNT_OF(wrong) ? &wrong[i] : &sound, &bytes);
        assert_int_equal(trade_list_decode(buffer_bytes(&bytes), 3, &list), i == COUNT_OF(wrong));
        assert_int_equal(list.count, i == COUNT_OF(wrong));
        assert_false(trade_list_decode((Bytes){bytes.data, bytes.size - 1}, 3, &list));
        buffer_free(&bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trade_is_made_whole_or_not_at_all),
        cmocka_unit_test(customers_share_a_stock_which_returns_by_the_worlds_age),
        cmocka_unit_test(the_goods_and_the_stock_are_saved_in_one_commit),
        cmocka_unit_test(
            trading_ends_when_the_trader_is_far_asleep_or_gone_or_another_window_opens),
        cmocka_unit_test(a_trader_faces_its_customer_but_cannot_be_held_for_ever),
        cmocka_unit_test(a_guest_may_not_trade),
        cmocka_unit_test(a_rollback_takes_what_a_thief_has_bought_with_the_loot),
        cmocka_unit_test(a_client_refuses_damaged_trades),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
