#include "server/access/admission.h"
#include "server/app/app.h"
#include "server/sim/commits.h"
#include "tests/unit/play/rig.h"

static const char *type(Actor *actor, const char *line) {
    actor->events.count = 0;
    return actor_await(actor, hamlet_say(actor->client, line));
}

static const char *last_heard(const Actor *actor) {
    for (size_t i = actor->events.count; i-- > 0;) {
        if (actor->events.items[i].type == HAMLET_CHAT) {
            return actor->events.items[i].text;
        }
    }
    return "";
}

/* Tries to join, and leaves again. */
static const char *knock(Rig *rig, const char *name, const char *key, const char *code) {
    static ShortText outcome;
    Actor *actor = rig_connect(rig, name, key);
    assert_true(!code || hamlet_claim(actor->client, code));
    text_print(outcome, sizeof outcome, "%s", actor_await(actor, HAMLET_JOIN_REQUEST));
    actor_leave(actor);
    return outcome;
}

static ClaimCode code_in(const char *reply) {
    ClaimCode code;
    assert_int_equal(sscanf(reply, "{\"ok\":true,\"claim\":\"%20[^\"]", code.text), 1);
    return code;
}

TEST(nobody_is_an_admin_at_first_and_each_role_reaches_so_far) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    EACH_COMMAND (command, built_in_commands) {
        if (command->role > ROLE_PLAYER) {
            char line[CHAT_TEXT_MAX];
            text_print(line, sizeof line, "/%s", command->example);
            assert_string_equal(type(ada, line), "not_allowed");
            rig_ticks(rig, 10);
        }
    }
    assert_string_equal(type(ada, "/players"), "");
    assert_string_equal(last_heard(ada), "bo (player)");
    assert_string_equal(last_heard(bo), "");

    rig_do(rig, "role ada moderator");
    assert_string_equal(type(ada, "/seed"), "not_allowed");
    assert_string_equal(type(ada, "/role ada admin"), "not_allowed");
    assert_string_equal(type(ada, "/kikc bo"), "unknown_command");
    assert_contains(ada->verdict.text, "did you mean kick?");
    rig_do(rig, "role bo admin");
    assert_string_equal(type(ada, "/ban bo"), "not_allowed");
    assert_string_equal(type(ada, "/ban 127.0.0.0/8"), "not_allowed");
    assert_string_equal(type(bo, "/seed"), "");
    assert_string_equal(last_heard(bo), "The seed is 1.");
    assert_string_equal(type(bo, "/role ada guest"), "");
    assert_string_equal(actor_dig(ada, AT(2, 3, 2)), "not_allowed");
    assert_string_equal(type(bo, "/kick ada Mind the crops"), "");
    assert_string_equal(hamlet_error_text(ada->client), "you were kicked: Mind the crops");
    rig_finish(rig);
}

TEST(a_command_is_finished_though_its_player_leaves) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "role ada admin");
    hamlet_say(ada->client, "/fill 0 10 0 63 40 63 glass");
    rig_ticks(rig, 1);
    actor_leave(ada);
    assert_string_equal(type(rig_join(rig, "ada"), "/getblock 63 40 63"), "");
    assert_string_equal(last_heard(rig->actors[0]), "The block is glass.");
    rig_finish(rig);
}

TEST(bans_hold_over_a_restart_and_expire) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "ban ADA 2h stole the bell");
    assert_string_equal(hamlet_error_text(ada->client),
                        "you are banned until 1970-01-01T02:00:00Z: stole the bell");
    rig_do(rig, "ban unborn too many alts");
    rig_restart(rig);
    assert_string_equal(knock(rig, "ada", "ada", NULL), "banned");
    assert_string_equal(knock(rig, "Unborn", "new", NULL), "banned");
    rig->sim->now = 2 * 3600;
    assert_string_equal(knock(rig, "ada", "ada", NULL), "");
    assert_contains(rig_ask(rig, "bans"), "[{\"target\":\"unborn\",\"reason\":\"too many alts\"}]");
    rig_do(rig, "ban 127.0.1.0/24");
    assert_string_equal(knock(rig, "bo", "bo", NULL), "");
    rig_do(rig, "ban 127.0.0.9/24");
    assert_string_equal(knock(rig, "bo", "bo", NULL), "banned");
    rig_do(rig, "unban 127.0.0.9/24");
    assert_string_equal(knock(rig, "bo", "bo", NULL), "");
    assert_contains(rig_ask(rig, "unban bo"), "not_banned");
    assert_contains(rig_ask(rig, "ban 127.0.0"), "wanted a name, an IPv4 address");
    rig_finish(rig);
}

TEST(a_mistyped_duration_bans_nobody) {
    static const char *const wrong[] = {"1x",  "7dyas Griefing", "30m1h",      "7 d", "d7", "-1h",
                                        ".5h", "1d 12h",         "Griefing 7d"};
    Rig *rig = rig_start(FLAT, NULL);
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_contains(rig_ask(rig, "ban ada %s", wrong[i]), "\"usage\",\"message\":\"DURATION: ");
    }
    assert_contains(rig_ask(rig, "bans"), "\"bans\":[]");
    assert_contains(rig_ask(rig, "ban ada 1d 3 warnings in 2h"), "1970-01-02T00:00:00Z");
    rig_do(rig, "ban bo broke 3 chests");
    assert_contains(rig_ask(rig, "bans"), "\"reason\":\"3 warnings in 2h\"");
    assert_contains(rig_ask(rig, "bans"), "\"reason\":\"broke 3 chests\"");
    rig_finish(rig);
}

TEST(a_role_for_a_new_name_goes_to_its_code_and_not_to_the_first_comer) {
    Rig *rig = rig_start(FLAT, NULL);
    ClaimCode code = code_in(rig_ask(rig, "role boss admin"));
    rig_do(rig, "role mod moderator 6d%062d", 0);
    rig_restart(rig);
    assert_string_equal(knock(rig, "boss", "early bird", NULL), "name_taken");
    assert_string_equal(knock(rig, "boss", "early bird", "aaaa-aaaa-aaaa-aaaa"), "bad_claim");
    Actor *moderator = rig_connect(rig, "mod", "m");
    assert_string_equal(actor_await(moderator, HAMLET_JOIN_REQUEST), "");
    assert_string_equal(type(moderator, "/allowlist add boss"), "not_allowed");
    assert_string_equal(knock(rig, "boss", "real", code.text), "");
    assert_string_equal(knock(rig, "boss", "late", code.text), "bad_claim");
    assert_contains(rig_ask(rig, "player boss"), "\"role\":\"admin\",\"key\":\"7265616c00");
    rig_finish(rig);
}

TEST(a_reset_keeps_the_player_and_shuts_out_the_old_key) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "give ada coal 5");
    ClaimCode stale = code_in(rig_ask(rig, "reset ada"));
    assert_string_equal(hamlet_error(ada->client), "kicked");
    rig->sim->now += CLAIM_DAYS * 86400;
    assert_string_equal(knock(rig, "ada", "new", stale.text), "bad_claim");
    assert_string_equal(knock(rig, "ada", "new", code_in(rig_ask(rig, "reset ada")).text), "");
    rig_restart(rig);
    assert_string_equal(knock(rig, "ada", "ada", NULL), "name_taken");
    assert_string_equal(knock(rig, "ada", "new", NULL), "");
    assert_contains(rig_ask(rig, "player ada"), "\"coal\":5");
    rig_finish(rig);
}

TEST(the_allowlist_admits_its_own_alone) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    assert_string_equal(rig_ask(rig, "allowlist add ada"), "{\"ok\":true}");
    ClaimCode code = code_in(rig_ask(rig, "allowlist add cy"));
    rig_do(rig, "allowlist on");
    assert_string_equal(hamlet_error(ada->client), "");
    assert_string_equal(hamlet_error(bo->client), "not_allowed");
    rig_restart(rig);
    assert_string_equal(knock(rig, "stranger", "stranger", NULL), "not_allowed");
    assert_string_equal(knock(rig, "cy", "cy", code.text), "");
    rig_do(rig, "allowlist remove ada");
    assert_string_equal(knock(rig, "ada", "ada", NULL), "not_allowed");
    assert_contains(rig_ask(rig, "allowlist list"), "\"on\":true,\"names\":[\"cy\"]");
    rig_do(rig, "allowlist off");
    rig_do(rig, "spawn -300 41");
    assert_string_equal(knock(rig, "stranger", "stranger", NULL), "");
    assert_contains(rig_ask(rig, "player stranger"), "\"pos\":[-299.5,");
    rig_finish(rig);
}

TEST(admins_are_told_when_saving_fails) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    rig_do(rig, "role ada admin");
    database_run(rig->setup.database, "PRAGMA query_only = 1");
    commit_soon(rig->sim);
    rig_ticks(rig, 1);
    assert_contains(last_heard(ada), "cannot save");
    assert_string_equal(last_heard(bo), "");
    database_run(rig->setup.database, "PRAGMA query_only = 0");
    rig_ticks(rig, 25);
    assert_contains(last_heard(ada), "can save again");
    rig_finish(rig);
}

TEST(the_manual_lists_the_commands_as_the_table_does) {
    Source manual;
    Error error;
    ASSERT_OK(source_read(TESTS_DIR "/../docs/commands.md", &manual, &error), &error);
    Buffer table = {0};
    EACH_COMMAND (command, built_in_commands) {
        char *row = text_format("| `%s%s%s` | %s | %s | `%s` |\n", command->name,
                                command->arguments[0].type ? " " : "", command_usage(command).text,
                                role_name(command->role), command->help, command->example);
        buffer_append(&table, row, strlen(row));
        free(row);
    }
    buffer_number(&table, 0, 1);
    buffer_number(&manual.text, 0, 1);
    char *whole = text_format("|---|\n%s\n", (const char *)table.data);
    bool found = strstr((const char *)manual.text.data, whole);
    (void)fputs(found ? "" : whole, stdout);
    free(whole);
    buffer_free(&table);
    source_free(&manual);
    assert_true(found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_is_an_admin_at_first_and_each_role_reaches_so_far),
        cmocka_unit_test(a_command_is_finished_though_its_player_leaves),
        cmocka_unit_test(bans_hold_over_a_restart_and_expire),
        cmocka_unit_test(a_mistyped_duration_bans_nobody),
        cmocka_unit_test(a_role_for_a_new_name_goes_to_its_code_and_not_to_the_first_comer),
        cmocka_unit_test(a_reset_keeps_the_player_and_shuts_out_the_old_key),
        cmocka_unit_test(the_allowlist_admits_its_own_alone),
        cmocka_unit_test(admins_are_told_when_saving_fails),
        cmocka_unit_test(the_manual_lists_the_commands_as_the_table_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
