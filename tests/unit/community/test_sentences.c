/* Replies, as people read them. */
#include "server/app/app.h"
#include "server/report/wording.h"
#include "tests/unit/play/rig.h"

#define assert_says(rig, line, expected)                                                           \
    (rig_do(rig, line), assert_string_equal((rig)->words, expected))

TEST(a_wording_is_filled_in) {
    static const char *const cases[][2] = {
        {"{one:block}, {zero:block}, {names:name}", "1 block, 0 blocks, 2 names"},
        {"{pos}; {names}; {items}; {empty}", "1 -2 3.5; ada, bo; 3 log, 1 torch; none"},
        {"a[ {zero}][ {absent}][ {empty}][ {?no}b][ {one}].", "a 1."},
        {"[{zero}|{?yes}yes[ {absent}|!]|no]", "yes!"},
        {"[{each empty}{it}|None.] {items.log}", "None. 3"},
        {"[Rows:\n{each rows}{n}[ by {by}], {one}]\nEnd", "Rows:\n0, 1\n2 by ada, 1\nEnd"},
        {"{each names}{it}!", "ada!\nbo!"},
        {"{text} {absent}", "[{one}|%s] {absent}"},
    };
    json_t *values =
        json_pack("{s:i,s:i,s:b,s:b,s:[],s:[s,s],s:[i,i,f],s:{s:i,s:i},s:s,s:o}", "zero", 0, "one",
                  1, "yes", true, "no", false, "empty", "names", "ada", "bo", "pos", 1, -2, 3.5,
                  "items", "log", 3, "torch", 1, "text", "[{one}|%s]", "rows",
                  json_pack("[{s:i},{s:i,s:s}]", "n", 0, "n", 2, "by", "ada"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *filled = wording_fill(cases[i][0], values);
        assert_string_equal(filled, cases[i][1]);
        free(filled);
    }
    json_decref(values);
}

TEST(every_command_has_its_sentences) {
    int lacking = 0;
    EACH_COMMAND (command, built_in_commands) {
        if (!command->says) {
            print_error("the row of %s has no .says\n", command->name);
            lacking++;
        }
    }
    assert_int_equal(lacking, 0);
}

/* Those that the rig can run. It prints them all, to be read. */
TEST(no_example_gets_a_reply_with_a_gap) {
    Rig *rig = rig_start(FLAT, NULL);
    actor_leave(rig_join(rig, "bo"));
    rig_join(rig, "ada");
    int answered = 0, gaps = 0;
    EACH_COMMAND (command, built_in_commands) {
        if (!text_has_word("reload backup stop help", command->name) &&
            !text_starts_with(command->name, "locate") &&
            strstr(rig_ask(rig, "%s", command->example), "\"ok\":true")) {
            print_message("%s\n    %s\n", command->example, rig->words);
            gaps += strchr(rig->words, '{') || strcmp(rig->words, "Done.") == 0;
            answered++;
        }
    }
    assert_int_equal(gaps, 0);
    assert_true(answered >= 30);
    rig_finish(rig);
}

TEST(sentences_follow_the_reply_and_leave_its_json_alone) {
    Rig *rig = rig_start(FLAT, NULL);
    assert_says(rig, "players", "Nobody is online.");
    rig_join(rig, "ada");
    assert_string_equal(rig_ask(rig, "setblock 1 4 1 stone"), "{\"ok\":true,\"changed\":1}");
    assert_string_equal(rig->words, "Changed 1 block.");
    assert_says(rig, "fill 1 4 1 3 4 1 stone", "Changed 2 blocks.");
    assert_says(rig, "give ADA torch 3", "Gave ada 3 torch.");
    assert_says(rig, "bans", "Nobody is banned.");
    rig_do(rig, "ban cy Griefing");
    assert_says(rig, "bans", "cy is banned for good: Griefing");
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wording_is_filled_in),
        cmocka_unit_test(every_command_has_its_sentences),
        cmocka_unit_test(no_example_gets_a_reply_with_a_gap),
        cmocka_unit_test(sentences_follow_the_reply_and_leave_its_json_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
