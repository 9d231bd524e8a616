/* What a player hears of creatures, and of their own deeds among them. */
#include "tests/unit/play/building.h"
#include "tests/unit/sound/ear.h"

static Rig *rig;
static Actor *ada;
static Ear *ear;

static void listen_for(int ticks) {
    for (int i = 0; i < ticks; i++) {
        ear_listen(ear);
        rig_ticks(rig, 1);
    }
}

/* Ada stands at 0, 4, 0, and looks north. A dummy is a sheep that stands still. */
static int start(void **state) {
    (void)state;
    rig = rig_start(SURVIVAL, "creatures/dummy.yaml",
                    "model: sheep\nsize: [0.9, 2]\nhealth: 8\nspeed: [1, 2]", NULL);
    ada = rig_join(rig, "ada");
    actor_keep_rig_time(ada);
    actor_view(ada, 2, 0);
    while (hamlet_fetch(ada->client, "models/")) {
        rig_ticks(rig, 1);
    }
    ear = ear_create(ada->client);
    listen_for(5);
    return 0;
}

static int finish(void **state) {
    (void)state;
    ear_free(ear);
    rig_finish(rig);
    return 0;
}

TEST(a_herd_is_heard_from_its_side_and_is_no_din) {
    rig_do(rig, "summon dummy 5.5 4 0.5 50");
    rig_do(rig, "summon dummy 5.5 4 -1.5 50");
    listen_for(200);
    Heard calls = ear_shots(ear, "sheep.");
    assert_in_range(calls.count, 4, 7);
    assert_true(calls.right > 2 * calls.left);
    assert_in_range(ear_shots(ear, "").count - calls.count, 0, 20); /* steps, as they make room */
}

TEST(each_blow_brings_one_cry) {
    rig_do(rig, "give ada iron_sword");
    rig_do(rig, "summon dummy 0.5 4 -1.5");
    listen_for(15);
    ear_attack(ear, true);
    ear_attack(ear, false);
    listen_for(30);
    assert_int_equal(ear_shots(ear, "blow").count, 1);
    assert_int_equal(ear_shots(ear, "sheep_hurt").count, 1);
}

TEST(an_arrow_is_heard_to_leave_and_to_hit) {
    rig_do(rig, "give ada bow");
    rig_do(rig, "give ada arrow");
    rig_do(rig, "fill -2 4 -12 2 8 -12 stone");
    listen_for(5);
    hamlet_shoot(ada->client, 0, 0, HAMLET_DRAW_MS_MAX);
    listen_for(60);
    Heard bow = ear_shots(ear, "bow"), hit = ear_shots(ear, "arrow_hit");
    assert_true(bow.count == 1 && hit.count == 1);
    assert_true(bow.left > 2 * hit.left);
}

TEST(the_player_is_heard_to_be_hurt_and_to_eat) {
    rig_do(rig, "give ada bread");
    listen_for(120);
    rig_do(rig, "tp ada 0.5 18 0.5");
    listen_for(40);
    assert_int_equal(ear_shots(ear, "hurt").count, 1);
    HamletVitals vitals = {.food = HAMLET_FOOD_MAX};
    for (int turn = 0; vitals.food == HAMLET_FOOD_MAX; turn++) {
        assert_in_range(turn, 0, 50);
        listen_for(20);
        hamlet_vitals(ada->client, &vitals);
    }
    ear_use(ear);
    listen_for(40);
    assert_int_equal(ear_shots(ear, "eat").count, 3);
}

TEST(coins_ring_when_a_trade_is_made) {
    rig_do(rig, "summon villager 0.5 4 -1.5 1 farmer");
    listen_for(8);
    ear_use(ear);
    listen_for(5);
    HamletTrader trader;
    assert_true(hamlet_trader(ada->client, &trader));
    HamletStack price = trader.trades[0].takes[0];
    rig_do(rig, "give ada %s %d", hamlet_item_name(ada->client, price.item), price.count);
    listen_for(5);
    assert_int_equal(ear_shots(ear, "trade").count, 0);
    hamlet_trade(ada->client, 0, 1);
    listen_for(10);
    assert_int_equal(ear_shots(ear, "trade").count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_herd_is_heard_from_its_side_and_is_no_din, start, finish),
        cmocka_unit_test_setup_teardown(each_blow_brings_one_cry, start, finish),
        cmocka_unit_test_setup_teardown(an_arrow_is_heard_to_leave_and_to_hit, start, finish),
        cmocka_unit_test_setup_teardown(the_player_is_heard_to_be_hurt_and_to_eat, start, finish),
        cmocka_unit_test_setup_teardown(coins_ring_when_a_trade_is_made, start, finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
