/* Digging, placing, using, and what is in hand. */
#include "tests/unit/client/playing.h"

static void use_once(Game *game) {
    hands_use(&game->player, true);
    hands_use(&game->player, false);
    play_ticks(4);
}

static void place(Game *game, const char *item, double x, double y, double z) {
    hotbar_fetch(&game->player.hotbar, &game->player.session, item_id(game, item));
    look_at(game, x, y, z);
    use_once(game);
}

TEST(a_dig_takes_its_time_and_starts_again_after_a_pause) {
    host_start("survival");
    Game *ada = play_join("ada", false);
    host_do("setblock 0 5 -2 log");
    play_ticks(2);
    hands_attack(&ada->player, true);
    int ticks = ada->player.hands.dig_ms / HAMLET_STEP_MS;
    play_ticks(ticks / 2);
    assert_float_equal(hands_dig_progress(&ada->player), 0.5, 0.1);
    hands_attack(&ada->player, false);
    assert_float_equal(hands_dig_progress(&ada->player), 0, 0);
    hands_attack(&ada->player, true);
    play_ticks(ticks - 2);
    assert_contains(host_block(0, 5, -2), "log");
    play_ticks(6);
    assert_string_equal(host_block(0, 5, -2), "air");
    assert_int_equal(hotbar_held(&ada->player.hotbar, &ada->player.session), item_id(ada, "log"));
    play_finish();
}

TEST(a_block_is_turned_by_the_look_and_the_face) {
    host_start("creative");
    Game *ada = play_join("ada", false);
    host_do("fill 3 4 -2 3 6 2 stone");
    play_ticks(2);
    place(ada, "planks_stairs", 3, 5.8, 0.5);
    assert_string_equal(host_block(2, 5, 0), "planks_stairs[facing=east,half=top]");
    place(ada, "log", 3, 5.5, 2.5);
    assert_string_equal(host_block(2, 5, 2), "log[axis=x]");
    place(ada, "hopper", 3, 5.5, -1.5);
    assert_contains(host_block(2, 5, -2), "facing=east");
    place(ada, "furnace", -2.5, 4, 0.5);
    assert_contains(host_block(-3, 4, 0), "facing=east");
    play_finish();
}

TEST(nothing_is_placed_into_the_player) {
    host_start("creative");
    Game *ada = play_join("ada", false);
    look_at(ada, 0.5, 4, 0.4);
    play_ticks(1);
    const Session *session = &ada->player.session;
    HamletAim aim = ada->player.hands.aim;
    int32_t stone = hamlet_block_named(session->client, "stone");
    assert_int_equal(placing_choose(session, &ada->player.body, &aim, stone), -1);
    place(ada, "torch", 0.5, 4, 0.4);
    assert_contains(host_block(0, 4, 0), "torch");
    play_finish();
}

TEST(what_opens_is_opened_unless_the_player_sneaks) {
    host_start("creative");
    Game *ada = play_join("ada", false);
    const Hands *hands = &ada->player.hands;
    host_do("setblock 0 5 -3 chest");
    host_do("setblock 3 5 0 workbench");
    play_ticks(5);
    place(ada, "stone", 0.5, 5.5, -2);
    assert_true(hands->awaits_window);
    place(ada, "stone", 3, 5.5, 0.5);
    assert_true(hands->at_bench);
    assert_string_equal(host_block(2, 5, 0), "air");
    body_press(&ada->player.body, &ada->player.session, HAMLET_SNEAK, true);
    use_once(ada);
    assert_string_equal(host_block(2, 5, 0), "stone");
    play_finish();
}

TEST(a_strike_that_misses_marks_the_wrong_cell) {
    host_start("creative");
    Game *ada = play_join("ada", false);
    host_do("fill -1 4 -5 1 6 -3 coke_brick");
    host_do("setblock 1 6 -5 air");
    play_ticks(2);
    place(ada, "hammer", 0.5, 5.5, -2);
    assert_memory_equal(ada->player.hands.miss.cell, ((int32_t[]){1, 6, -5}), sizeof(int32_t[3]));
    assert_int_equal(ada->player.session.notice.tone, TONE_BAD);
    host_do("setblock 1 6 -5 coke_brick");
    use_once(ada);
    assert_string_equal(ada->player.session.notice.text, "Coke oven formed");
    assert_int_equal(ada->player.hands.miss.since_ms, 0);
    play_finish();
}

TEST(the_hotbar_wraps_round_and_fetches_only_what_the_player_has) {
    host_start("survival");
    Game *ada = play_join("ada", false);
    Hotbar *hotbar = &ada->player.hotbar;
    Session *session = &ada->player.session;
    hotbar_select(hotbar, session, -1);
    assert_int_equal(hotbar->selected, 8);
    hotbar_fetch(hotbar, session, item_id(ada, "stone"));
    assert_int_equal(hotbar_held(hotbar, session), 0);

    host_do("give ada hammer 9");
    host_do("give ada stone 3");
    host_do("setblock 0 5 -2 stone");
    play_ticks(2);
    hands_pick(&ada->player);
    play_ticks(2);
    assert_int_equal(hotbar_held(hotbar, session), item_id(ada, "stone"));
    hotbar_fetch(hotbar, session, item_id(ada, "hammer"));
    assert_int_equal(hotbar->selected, 0);
    assert_string_equal(session->notice.text, "Hammer");
    play_finish();
}

TEST(use_eats_until_the_player_is_full_and_puts_armour_on) {
    host_start("survival");
    Game *ada = play_join("ada", false);
    const Session *session = &ada->player.session;
    host_do("give ada bread 3");
    host_do("give ada iron_helmet");
    host_do("tp ada 0.5 15 0.5");
    play_ticks(30);
    assert_true(session->hurt_ms && session->vitals.health < 14);
    for (int i = 0; i < 400 && session->vitals.food == HAMLET_FOOD_MAX; i++) {
        play_ticks(1); /* healing makes hungry */
    }
    hands_use(&ada->player, true);
    play_ticks(50);
    hands_use(&ada->player, false);
    assert_int_equal(session->vitals.food, HAMLET_FOOD_MAX);
    assert_int_equal(hotbar_stack(&ada->player.hotbar, session, 0).count, 2);
    hotbar_select(&ada->player.hotbar, &ada->player.session, 1);
    use_once(ada);
    assert_int_equal(session->vitals.worn[HAMLET_HEAD].item, item_id(ada, "iron_helmet"));
    play_finish();
}

TEST(a_click_reaches_the_mod_of_what_is_usable) {
    host_start_with_plugin(
        "local function mark(x, block) hamlet.set_block(x, 9, 0, block) end\n"
        "hamlet.on('use', function() mark(1, 'glass') end)\n"
        "hamlet.on('use_item', function(e) mark(e.block and 2 or 3, 'glass') end)");
    Game *ada = play_join("ada", false);
    host_do("give ada button 2");
    host_do("give ada wand");
    play_ticks(2);
    place(ada, "button", 0.5, 4, -1.5);
    assert_string_equal(host_block(0, 4, -2), "button");
    place(ada, "button", 0.5, 5, -1.5);
    assert_string_equal(host_block(0, 5, -2), "air");
    assert_string_equal(host_block(1, 9, 0), "glass");
    assert_false(ada->player.hands.awaits_window);
    place(ada, "wand", 2.5, 4, 0.5);
    assert_string_equal(host_block(2, 9, 0), "glass");
    assert_string_equal(host_block(3, 9, 0), "air");
    place(ada, "wand", -5, 9, 5);
    assert_string_equal(host_block(3, 9, 0), "glass");
    play_finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dig_takes_its_time_and_starts_again_after_a_pause),
        cmocka_unit_test(a_block_is_turned_by_the_look_and_the_face),
        cmocka_unit_test(nothing_is_placed_into_the_player),
        cmocka_unit_test(what_opens_is_opened_unless_the_player_sneaks),
        cmocka_unit_test(a_strike_that_misses_marks_the_wrong_cell),
        cmocka_unit_test(the_hotbar_wraps_round_and_fetches_only_what_the_player_has),
        cmocka_unit_test(use_eats_until_the_player_is_full_and_puts_armour_on),
        cmocka_unit_test(a_click_reaches_the_mod_of_what_is_usable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
