/* Commands as people type them. */
#include "server/command/arguments.h"
#include "tests/unit/play/handling.h"

static const char *say(Actor *actor, const char *line) {
    return actor_await(actor, hamlet_say(actor->client, line));
}

TEST(a_coordinate_is_relative_or_has_decimals) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "role ada admin");
    rig_do(rig, "tp ada -0.5 4 10.5");
    assert_done(say(ada, "/setblock ~ ~-1 ~2 minecraft:planks"));
    assert_string_equal(rig_block(rig, AT(-1, 3, 12)), "planks");
    assert_contains(rig_ask(rig, "getblock -0.001 3.9999 12.5"), "planks");
    assert_done(say(ada, "/forceload add ~100 ~"));
    assert_contains(rig_ask(rig, "forceload list"), "96");
    assert_done(say(ada, "/spawn ~ ~"));
    assert_contains(rig_ask(rig, "spawn"), "-1");
    assert_string_equal(say(ada, "/getblock ~ ~-5 ~"), "usage");
    assert_string_equal(say(ada, "/getblock ~~ 4 ~"), "usage");
    assert_contains(rig_ask(rig, "getblock ~ 4 0"), "X: ~ is where you stand");
    assert_contains(rig_ask(rig, "getblock 0 -0.5 0"), "Y: wanted a number from 0 to 255");
    rig_do(rig, "tp ada ~2 ~ ~-0.25");
    assert_contains(rig_ask(rig, "player ada"), "[1.5,4.0,10.25]");
    rig_finish(rig);
}

TEST(a_command_has_several_forms) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    rig_do(rig, "role ada moderator");
    assert_done(say(ada, "/tp 20.5 4 7.5"));
    assert_done(say(ada, "/tp bo ada"));
    assert_contains(rig_ask(rig, "player bo"), "[20.5,4.0,7.5]");
    assert_done(say(ada, "/tp bo ~3 ~ ~"));
    assert_done(say(ada, "/tp bo"));
    assert_contains(rig_ask(rig, "player ada"), "[23.5,4.0,7.5]");
    assert_string_equal(say(bo, "/tp ada"), "not_allowed");
    rig_do(rig, "role bo admin");
    assert_string_equal(say(ada, "/tp bo ada"), "not_allowed");

    assert_contains(rig_ask(rig, "tp bo"), "say whom to move");
    assert_contains(rig_ask(rig, "tp ada cy"), "nobody named cy");
    assert_contains(rig_ask(rig, "tp cy 0 4 0"), "nobody named cy");
    assert_contains(rig_ask(rig, "tp 5 999 5"), "Y: wanted");
    assert_contains(rig_ask(rig, "tp"), "tp NAME X Y Z, or tp NAME TO, or tp X Y Z, or tp TO");
    rig_finish(rig);
}

TEST(fill_replaces_one_block_in_any_state_or_in_one) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_do(rig, "fill 0 4 0 1 4 0 log [axis = x]");
    rig_do(rig, "fill 2 4 0 4 4 0 log[axis=z]");
    assert_contains(rig_ask(rig, "fill 0 0 0 3 9 9 log[axis=y] replace log[axis=z]"),
                    "\"changed\":2");
    assert_contains(rig_ask(rig, "fill 0 0 0 9 9 9 stone replace minecraft:log"), "\"changed\":5");
    assert_contains(rig_ask(rig, "fill 0 0 0 9 9 9 air replace lgo"), "unknown_block");
    assert_contains(rig_ask(rig, "fill 0 0 0 9 9 9 air replace"), "usage");
    assert_contains(rig_ask(rig, "fill 0 0 0 9 9 9 air hollow now"), "did not expect");
    assert_contains(rig_ask(rig, "getblock 4 4 0"), "stone");
    rig_finish(rig);
}

TEST(a_duration_has_units_from_the_largest_down) {
    static const struct {
        const char *text;
        int64_t seconds;
    } right[] = {{"1d12h", 129600}, {"1w", 604800},   {"1h30m", 5400},
                 {"2H", 7200},      {"1mo", 2592000}, {"3days", 259200}};
    static const char *const wrong[] = {"1M", "1d1M", "1m1d", "1d12",   "d",
                                        "",   "1.5h", "-1d",  "999999y"};
    int64_t seconds;
    Error error;
    for (size_t i = 0; i < COUNT_OF(right); i++) {
        assert_true(text_to_duration(right[i].text, &seconds, &error));
        assert_int_equal(seconds, right[i].seconds);
    }
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_false(text_to_duration(wrong[i], &seconds, &error));
    }
}

TEST(no_ban_is_for_good_by_mistake) {
    static const char *const wrong[] = {"one week",
                                        "1M",
                                        "a day",
                                        "\"one week\"",
                                        "for 2 hours, spam",
                                        "spam 7d please",
                                        "until tomorrow",
                                        "week",
                                        "1d 12 hours"};
    Rig *rig = rig_start(FLAT, NULL);
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_contains(rig_ask(rig, "ban cy %s", wrong[i]), "DURATION: ");
    }
    assert_contains(rig_ask(rig, "bans"), "[]");
    rig_do(rig, "ban cy forever Griefed for 3 days");
    assert_contains(rig_ask(rig, "bans"), "{\"target\":\"cy\",\"reason\":\"Griefed for 3 days\"}");
    rig_do(rig, "ban \"cy\" \"3 strikes\"");
    assert_contains(rig_ask(rig, "bans"), "{\"target\":\"cy\",\"reason\":\"3 strikes\"}");
    rig_do(rig, "ban cy \"Oops\" is a second \"offence\"");
    assert_contains(rig_ask(rig, "bans"), "\"\\\"Oops\\\" is a second \\\"offence\\\"\"");
    assert_contains(rig_ask(rig, "ban cy 1w one day of spam"), "1970-01-08");
    rig_finish(rig);
}

TEST(a_command_of_other_servers_points_to_ours) {
    Rig *rig = rig_start(FLAT, NULL);
    assert_contains(rig_ask(rig, "op ada"), "role NAME admin");
    assert_contains(rig_ask(rig, "/Whitelist add ada"), "allowlist on");
    assert_contains(rig_ask(rig, "//set stone"), "fill X0");
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_coordinate_is_relative_or_has_decimals),
        cmocka_unit_test(a_command_has_several_forms),
        cmocka_unit_test(fill_replaces_one_block_in_any_state_or_in_one),
        cmocka_unit_test(a_duration_has_units_from_the_largest_down),
        cmocka_unit_test(no_ban_is_for_good_by_mistake),
        cmocka_unit_test(a_command_of_other_servers_points_to_ours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
