/* What the buttons do to creatures. */
#include "tests/unit/client/playing.h"

static HamletCreature the_creature(const Game *game) {
    HamletCreature creature = {0};
    hamlet_creatures(game->player.session.client, &creature, 1);
    return creature;
}

/* With a cow in a pen before her. */
static Game *start(const char *mode, const char *item) {
    host_start(mode);
    Game *ada = play_join("ada", false);
    host_do("fill -1 4 -3 1 4 -1 fence");
    host_do("setblock 0 4 -2 air");
    host_do("summon cow 0.5 4 -1.5");
    host_do("give ada %s", item);
    play_ticks(12);
    hotbar_fetch(&ada->player.hotbar, &ada->player.session, item_id(ada, item));
    look_at(ada, 0.5, 5.3, -1.5);
    play_ticks(2);
    return ada;
}

TEST(the_held_button_strikes_at_the_pace_and_digs_nothing_after_the_kill) {
    Game *ada = start("creative", "stick");
    int health = the_creature(ada).health;
    host_do("setblock 0 5 -4 log");
    hands_attack(&ada->player, true);
    play_ticks(25);
    assert_int_equal(the_creature(ada).health, health - 3);
    for (int click = 0; click < 20; click++) {
        hands_attack(&ada->player, false);
        hands_attack(&ada->player, true);
        play_ticks(1);
    }
    assert_int_equal(the_creature(ada).health, health - 5);
    play_ticks(10 * health);
    assert_int_equal(the_creature(ada).id, 0);
    assert_contains(host_block(0, 5, -4), "log");
    assert_string_equal(ada->player.session.notice.text, "");
    play_finish();
}

TEST(a_player_who_cannot_be_hurt_keeps_nobody_from_a_block) {
    host_start("creative");
    Game *ada = play_join("ada", false);
    play_join("bo", false);
    host_do("tp bo 0.5 4 -0.5");
    host_do("setblock 0 5 -3 log");
    play_ticks(12);
    look_at(ada, 0.5, 5.5, -2.5);
    play_ticks(2);
    assert_int_not_equal(ada->player.hands.victim.id, 0);
    assert_int_not_equal(ada->player.hands.target, 0);
    hands_attack(&ada->player, true);
    play_ticks(8);
    assert_string_equal(host_block(0, 5, -3), "air");
    play_finish();
}

TEST(a_bow_shoots_when_it_is_let_go_but_not_when_a_screen_opens) {
    Game *ada = start("survival", "bow");
    int health = the_creature(ada).health;
    hands_use(&ada->player, true);
    play_ticks(3);
    assert_string_equal(ada->player.session.notice.text, "You have no arrows");
    assert_float_equal(weapons_draw_progress(&ada->player), 0, 0);
    host_do("give ada arrow 2");
    hands_use(&ada->player, true);
    play_ticks(10);
    assert_float_equal(weapons_draw_progress(&ada->player), 0.5, 0.01);
    ada->player.hands.using = false;
    play_ticks(5);
    hands_use(&ada->player, false);
    hands_use(&ada->player, true);
    play_ticks(25);
    assert_int_equal(the_creature(ada).health, health);
    hands_use(&ada->player, false);
    play_ticks(6);
    assert_int_equal(the_creature(ada).health, health - 6);
    play_finish();
}

TEST(a_name_tag_asks_for_a_name_which_a_muted_player_cannot_give) {
    Game *ada = start("survival", "name_tag");
    hands_use(&ada->player, true);
    int32_t id = ada->player.hands.to_name;
    assert_true(id && id == the_creature(ada).id);
    host_do("mute ada 1h");
    weapons_name(&ada->player, id, "Rude");
    play_ticks(5);
    assert_string_equal(the_creature(ada).name, "");
    assert_contains(ada->player.session.notice.text, "muted");
    host_do("unmute ada");
    weapons_name(&ada->player, id, "Daisy");
    play_ticks(5);
    assert_string_equal(the_creature(ada).name, "Daisy");
    play_finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_held_button_strikes_at_the_pace_and_digs_nothing_after_the_kill),
        cmocka_unit_test(a_player_who_cannot_be_hurt_keeps_nobody_from_a_block),
        cmocka_unit_test(a_bow_shoots_when_it_is_let_go_but_not_when_a_screen_opens),
        cmocka_unit_test(a_name_tag_asks_for_a_name_which_a_muted_player_cannot_give),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
