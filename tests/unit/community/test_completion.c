/* What a player is offered for a half-typed command. */
#include "tests/unit/play/handling.h"

static const char *answer(Actor *actor, const char *line) {
    rig_ticks(actor->rig, 4);
    int64_t request = hamlet_complete(actor->client, line);
    assert_done(actor_await(actor, request));
    return hamlet_answer(actor->client, request);
}

/* With a space after each. */
static const char *words(Actor *actor, const char *line) {
    static char text[2048];
    json_t *object = json_loads(answer(actor, line), 0, NULL), *word;
    size_t index;
    text[0] = '\0';
    json_array_foreach(json_object_get(object, "words"), index, word) {
        text_print(text + strlen(text), sizeof text - strlen(text), "%s ", json_string_value(word));
    }
    json_decref(object);
    return text;
}

TEST(commands_and_their_arguments_are_offered_by_role) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    assert_string_equal(words(ada, "/TPA"), "tpa tpaccept tpahere ");
    assert_string_equal(words(ada, "/area re"), "remove resize ");
    assert_string_equal(words(ada, "/area allow farm d"), "doors ");
    assert_string_equal(words(ada, "/help ba"), "");
    assert_string_equal(answer(ada, "/give ada "),
                        "{\"start\":10,\"words\":[],\"more\":false,\"usage\":[]}");
    assert_contains(answer(ada, "/msg ada Привет, "), "\"form\":\"msg NAME TEXT\"");

    rig_do(rig, "role ada admin");
    assert_string_equal(words(ada, "/help ban"), "ban bans ");
    assert_string_equal(words(ada, "/give ada coke_b"), "coke_brick ");
    assert_string_equal(words(ada, "/fill ~ ~ ~ 1 2 3 stone r"), "replace ");
    assert_string_equal(words(ada, "/rollback ada 2h p"), "preview ");
    assert_string_equal(words(ada, "/time n"), "night noon ");
    assert_string_equal(words(ada, "/tp ~ "), "");
    assert_string_equal(words(ada, "/backup /"), "");
    assert_contains(answer(ada, "/give ada "), "\"more\":true");
    rig_finish(rig);
}

TEST(a_player_learns_no_name_that_is_not_theirs_to_know) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    actor_leave(rig_join(rig, "bea"));
    rig_do(rig, "area add base 100 100 110 110 bo");
    assert_done(actor_await(bo, hamlet_say(bo->client, "/sethome hideout")));
    assert_string_equal(words(ada, "/msg b"), "bo ");
    assert_string_equal(words(ada, "/unban b"), "");
    assert_string_equal(words(ada, "/area remove "), "");
    assert_string_equal(words(ada, "/home "), "");
    assert_string_equal(words(bo, "/area remove "), "base ");
    assert_string_equal(words(bo, "/home "), "hideout ");
    rig_do(rig, "role ada moderator");
    assert_string_equal(words(ada, "/unban b"), "bea bo ");
    assert_string_equal(words(ada, "/kick "), "ada bo ");
    assert_string_equal(words(ada, "/area remove "), "base ");
    rig_finish(rig);
}

TEST(a_plugins_commands_are_offered_and_hide_the_servers) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    AddedCommands *added = &rig->frame.shell.added;
    ARRAY_PUSH(&added->list, (AddedCommand){"msg", "Whisper", ROLE_PLAYER});
    ARRAY_PUSH(&added->list, (AddedCommand){"msgall", "Secret", ROLE_ADMIN});
    assert_string_equal(words(ada, "/ms"), "msg ");
    assert_contains(answer(ada, "/msg a"), "[],\"more\":false,\"usage\":[{\"form\":\"msg\",");
    assert_contains(answer(ada, "/msgall "), "\"usage\":[]");
    assert_string_equal(words(ada, "/hamlet:msg a"), "ada ");
    ARRAY_FREE(&added->list);
    rig_finish(rig);
}

TEST(any_line_gets_an_answer_but_not_too_often) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "role ada admin");
    static const char *const parts[] = {
        " ", " ",  "/",  "hamlet:", "ban ",  "area ",           "rollback ",
        "~", "7 ", "\"", "я",       "stop ", "structure place "};
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        char line[CHAT_TEXT_MAX] = "";
        for (int count = random_below(&seed, 12); count > 0; count--) {
            text_print(line + strlen(line), sizeof line - strlen(line), "%s",
                       parts[random_below(&seed, COUNT_OF(parts))]);
        }
        assert_contains(answer(ada, line), "\"words\"");
    }
    int64_t request = 0;
    for (int i = 0; i < 46; i++) {
        request = hamlet_complete(ada->client, "/");
    }
    assert_string_equal(actor_await(ada, request), "too_fast");
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_and_their_arguments_are_offered_by_role),
        cmocka_unit_test(a_player_learns_no_name_that_is_not_theirs_to_know),
        cmocka_unit_test(a_plugins_commands_are_offered_and_hide_the_servers),
        cmocka_unit_test(any_line_gets_an_answer_but_not_too_often),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
