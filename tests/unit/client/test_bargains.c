/* How often a trade can be made. */
#include "client/play/game/trades.h"
#include "tests/unit/client/playing.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trade_is_limited_by_each_price_by_its_stock_and_to_a_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
