/* Who is online, and what the chat offers. */
#include "tests/unit/client/playing.h"

static Typed line;

static void wait_in_chat(Game *game, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        suggestions_update(&game->suggestions, &line, &game->player.session, &game->roster);
        play_ticks(1);
    }
}

/* Without waiting for the answer first. */
static const char *tab(Game *game, int step) {
    suggestions_update(&game->suggestions, &line, &game->player.session, &game->roster);
    suggestions_step(&game->suggestions, &line, step);
    wait_in_chat(game, 4);
    return line.text;
}

static const char *completed(Game *game, const char *text) {
    suggestions_reset(&game->suggestions);
    typed_set(&line, text);
    return tab(game, 1);
}

TEST(the_roster_is_in_order_and_has_the_player_too) {
    host_start("creative");
    Game *cy = play_join("cy", false), *bo = play_join("Bo", false);
    play_join("ada", false);
    assert_int_equal(bo->roster.count, 3);
    assert_string_equal(bo->roster.items[0].name, "ada");
    assert_string_equal(bo->roster.items[1].name, "Bo");
    play_leave(bo);
    play_ticks(2);
    assert_int_equal(cy->roster.count, 2);
    assert_string_equal(cy->roster.items[1].name, "cy");
    play_finish();
}

TEST(tab_takes_the_only_word_or_goes_round_several) {
    host_start("creative");
    Game *ada = play_join("ada", false);
    play_join("Adalbert", false);
    assert_string_equal(completed(ada, "/seth"), "/sethome ");
    assert_string_equal(ada->suggestions.usages[0].form, "/sethome [HOME]");
    assert_string_equal(completed(ada, "/kic"), "/kic");
    assert_string_equal(completed(ada, "Grüße, @ADAL"), "Grüße, @Adalbert ");
    assert_string_equal(completed(ada, "hi a"), "hi ada");
    assert_string_equal(tab(ada, 1), "hi Adalbert");
    assert_string_equal(tab(ada, 1), "hi ada");
    assert_string_equal(tab(ada, -1), "hi Adalbert");

    typed_set(&line, "/d");
    wait_in_chat(ada, 4);
    typed_insert(&line, "el");
    suggestions_update(&ada->suggestions, &line, &ada->player.session, &ada->roster);
    suggestions_step(&ada->suggestions, &line, 1);
    assert_string_equal(line.text, "/delhome "); /* with no wait for the server */

    typed_set(&line, "/tpa");
    suggestions_update(&ada->suggestions, &line, &ada->player.session, &ada->roster);
    suggestions_step(&ada->suggestions, &line, 1);
    assert_string_equal(tab(ada, 1), "/tpaccept");

    typed_set(&line, "/msg adal hello");
    typed_edit(&line, EDIT_LEFT, true);
    typed_edit(&line, EDIT_LEFT, false);
    assert_string_equal(tab(ada, 1), "/msg Adalbert hello");
    assert_int_equal(line.cursor, 14);
    play_finish();
}

TEST(an_old_server_still_gets_names_completed) {
    host_start("creative");
    Game *ada = play_join("ada", true);
    play_join("grace", false);
    assert_string_equal(completed(ada, "/msg g"), "/msg grace ");
    assert_string_equal(completed(ada, "/g"), "/g");
    play_finish();
}

TEST(a_held_key_never_asks_too_fast) {
    host_start("creative");
    Game *ada = play_join("ada", false);
    typed_set(&line, "/me ");
    for (int i = 0; i < 240; i++) {
        typed_insert(&line, "a");
        wait_in_chat(ada, 1);
        assert_true(i < 3 || ada->suggestions.usage_count == 1);
    }
    assert_int_equal(ada->player.session.state, HAMLET_PLAYING);
    play_finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_roster_is_in_order_and_has_the_player_too),
        cmocka_unit_test(tab_takes_the_only_word_or_goes_round_several),
        cmocka_unit_test(an_old_server_still_gets_names_completed),
        cmocka_unit_test(a_held_key_never_asks_too_fast),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
