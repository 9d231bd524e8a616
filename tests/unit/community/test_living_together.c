/* Private messages, mutes, homes, teleport requests and a stop with warnings. */
#include "server/sim/key_values.h"
#include "tests/unit/play/handling.h"

#define assert_refused(actor, line, code) assert_string_equal(type(actor, line), code)
#define assert_heard(actor, expected) assert_string_equal(heard(actor), expected)
#define ok(actor, line) assert_refused(actor, line, "")

/* At a pace that is never too fast. */
static const char *type(Actor *actor, const char *line) {
    rig_ticks(actor->rig, TICKS_PER_SECOND / 2);
    return actor_await(actor, hamlet_say(actor->client, line));
}

/* Since it was last asked, as "from: text|from: text". */
static const char *heard(Actor *actor) {
    static char text[2048];
    text[0] = '\0';
    rig_settle(actor->rig);
    ARRAY_EACH (i, &actor->events) {
        const HamletEvent *event = &actor->events.items[i];
        size_t size = strlen(text);
        if (event->type == HAMLET_CHAT) {
            text_print(text + size, sizeof text - size, "%s%s%s%s", size ? "|" : "", event->name,
                       event->name[0] ? ": " : "", event->text);
        }
    }
    actor->events.count = 0;
    return text;
}

static void assert_stands(const Actor *actor, BlockPos cell) {
    BlockPos feet = cell_containing(account_feet(actor->session->player->account));
    assert_memory_equal(&feet, &cell, sizeof cell);
}

/* Walls of three blocks' height round the column. */
static void wall_in(Rig *rig, int x, int z, int radius) {
    rig_do(rig, "fill %d 4 %d %d 6 %d stone", x - radius, z - radius, x + radius, z + radius);
    radius--;
    rig_do(rig, "fill %d 4 %d %d 6 %d air", x - radius, z - radius, x + radius, z + radius);
}

TEST(a_private_message_reaches_one_player_under_its_senders_name) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo"), *cy = rig_join(rig, "cy");
    assert_refused(bo, "/reply what?", "nobody");
    ok(ada, "/msg BO \"the\" {well}");
    assert_heard(ada, "You tell bo: \"the\" {well}");
    assert_heard(bo, "ada: (privately) \"the\" {well}");
    ok(bo, "/reply yes");
    assert_heard(ada, "bo: (privately) yes");
    rig_do(rig, "msg bo Behave");
    assert_heard(bo, "You tell ada: yes|(privately) Behave");
    assert_refused(bo, "/reply sorry", "nobody");

    static const char *const slips[] = {"msg bo secret",     "\\msg b secret",  "t/reply secret",
                                        "7tell bo secret",   " /msg bo secret", "MSG Bo secret",
                                        "(privately) secret"};
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        assert_refused(ada, slips[i], "usage");
    }
    assert_heard(cy, "");
    ok(ada, "msg me later");
    assert_refused(ada, "tell bo secret", "usage");
    assert_refused(ada, "w bo secret", "usage");
    ok(ada, "tell me more");
    ok(ada, "/me waves");
    assert_heard(cy, "ada: msg me later|ada: tell me more|ada: * waves");
    assert_heard(ada, "ada: msg me later|ada: tell me more|ada: * waves");

    actor_leave(bo);
    static const char *const sentences[] = {"tell cy I said hi", "Tell cy to come",
                                            "pm cy for a map", "tell bo hello"};
    for (size_t i = 0; i < COUNT_OF(sentences); i++) {
        ok(ada, sentences[i]);
        assert_contains(heard(cy), sentences[i]);
    }
    assert_refused(ada, "tell cy I hid it in the well", "usage");
    assert_refused(ada, "msg cy, my code is 1234", "usage");
    assert_refused(ada, "msg @cy: my code is 1234", "usage");
    assert_refused(ada, "reply my code is 1234", "usage");
    assert_refused(ada, "7tell cy to come", "usage");
    assert_refused(ada, "msg bo secret", "usage");

    char longest[CHAT_TEXT_MAX + 1];
    text_print(longest, sizeof longest, "/msg cy %0*dend", CHAT_TEXT_MAX - 11, 0);
    ok(ada, longest);
    assert_contains(heard(cy), "0|ada: (privately) 0end");
    actor_leave(cy);
    assert_refused(ada, "/reply gone?", "offline");
    assert_contains(rig_ask(rig, "me sighs"), "not_allowed");
    assert_string_equal(actor_await(rig_connect(rig, "Server", "eve"), HAMLET_JOIN_REQUEST),
                        "name_taken");
    rig_finish(rig);
}

TEST(a_mute_covers_every_way_to_be_heard_until_it_ends) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "role ada moderator");
    assert_contains(rig_ask(rig, "mute ada 1d 12h"), "usage");
    rig_do(rig, "mute ada 10m Shouting");
    assert_heard(ada, "You are muted for 10 minutes: Shouting");
    rig_restart(rig);
    ada = rig_join(rig, "ada");
    Actor *bo = rig_join(rig, "bo");
    ok(bo, "/msg ada hello");
    heard(bo);
    static const char *const ways[] = {"hi",      "/me shouts", "/msg bo hi", "/reply hi",
                                       "/say hi", "/tpa bo",    "/tpahere bo"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        assert_refused(ada, ways[i], "muted");
    }
    assert_refused(ada, "/unmute ada", "not_allowed");
    assert_heard(bo, "");
    assert_contains(rig_ask(rig, "mutes"), "\"name\":\"ada\"");
    rig->sim->now += 600;
    ok(ada, "hi");
    assert_contains(rig_ask(rig, "unmute ada"), "not_muted");

    ok(ada, "/mute bo");
    rig->sim->now += 1000000000;
    assert_refused(bo, "hi", "muted");
    ok(ada, "/unmute bo");
    ok(bo, "hi");
    kv_set(rig->sim, "mute", "bo", json_pack("{s:b}", "damaged", true));
    assert_refused(bo, "hi", "muted");
    rig_finish(rig);
}

TEST(whoever_is_ignored_is_not_heard_and_not_told) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_join(rig, "bo");
    ok(rig_join(rig, "ada"), "/ignore bo");
    rig_restart(rig);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    ok(bo, "hi");
    ok(bo, "/me waves");
    ok(bo, "/tpa ada");
    heard(bo);
    ok(bo, "/msg ada hi");
    assert_heard(bo, "You tell ada: hi");
    assert_refused(ada, "/reply hi", "nobody");
    assert_refused(ada, "/tpaccept", "no_request");
    ok(ada, "/ignored");
    assert_heard(ada, "You ignore bo.");
    rig_do(rig, "role bo moderator");
    ok(bo, "listen");
    assert_heard(ada, "bo: listen");
    rig_do(rig, "role bo player");
    ok(ada, "/unignore bo");
    ok(bo, "thanks");
    assert_heard(ada, "You hear bo again.|bo: thanks");
    rig_finish(rig);
}

TEST(homes_are_kept_counted_and_can_be_turned_off) {
    Rig *rig = rig_start(FLAT "--homes-per-player 2", NULL);
    Actor *ada = rig_join(rig, "ada");
    assert_refused(ada, "/home", "no_home");
    actor_stand(ada, AT(200, 4, -30));
    ok(ada, "/sethome Mine");
    actor_stand(ada, AT(-70, 4, 5));
    ok(ada, "/sethome");
    assert_refused(ada, "/sethome third", "too_many");
    rig_restart(rig);
    ada = rig_join(rig, "ada");
    ok(ada, "/home mine");
    assert_stands(ada, AT(200, 4, -30));
    ok(ada, "/home");
    assert_stands(ada, AT(-70, 4, 5));
    ok(ada, "/delhome");
    ok(ada, "/home");
    assert_stands(ada, AT(200, 4, -30));
    heard(ada);
    ok(ada, "/homes");
    assert_heard(ada, "Your homes: mine. You may have 2.");
    ok(ada, "/home");
    ok(ada, "/home");
    assert_refused(ada, "/home", "too_soon");
    rig->settings.homes_per_player = 0;
    assert_refused(ada, "/home", "turned_off");
    rig_finish(rig);
}

TEST(a_home_from_the_example_plugin_is_still_a_home) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    kv_set(rig->sim, "plugin homes", "ada", json_pack("{s:s}", "value", "30.50 4.00 -9.50"));
    ok(ada, "/home");
    assert_stands(ada, AT(30, 4, -10));
    ok(ada, "/delhome");
    assert_refused(ada, "/home", "no_home");
    rig_finish(rig);
}

TEST(a_home_leads_into_no_strangers_area_and_no_cage) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_leave(rig_join(rig, "bo"));
    actor_stand(ada, AT(100, 4, 100));
    ok(ada, "/sethome");
    rig_do(rig, "area add farm 90 90 110 110 bo");
    assert_refused(ada, "/sethome other", "protected");
    assert_refused(ada, "/home", "protected");
    rig_do(rig, "area remove farm");

    wall_in(rig, 100, 100, 1);
    ok(ada, "/home"); /* she can dig */
    actor_stand(ada, AT(0, 4, 0));
    rig_do(rig, "area add north 99 99 101 99 bo");
    rig_do(rig, "area add south 99 101 101 101 bo");
    rig_do(rig, "area add west 99 100 99 100 bo");
    rig_do(rig, "area add east 101 100 101 100 bo");
    assert_refused(ada, "/home", "no_way_out");
    assert_stands(ada, AT(0, 4, 0));
    rig_do(rig, "fill 101 5 100 101 6 100 air");
    ok(ada, "/home");
    rig_finish(rig);
}

TEST(a_teleport_request_needs_an_answer_in_time) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo"), *cy = rig_join(rig, "cy");
    actor_stand(bo, AT(300, 4, 300));
    ok(ada, "/tpa bo");
    assert_contains(heard(bo), "ada asks to teleport to you");
    assert_refused(ada, "/tpahere bo", "busy");
    assert_refused(ada, "/tpaccept", "no_request");
    assert_refused(cy, "/tpaccept ada", "no_request");
    ok(cy, "/tpa bo");
    assert_refused(bo, "/tpaccept", "usage");
    ok(bo, "/tpdeny cy");
    assert_refused(cy, "/tpa bo", "too_soon");
    ok(bo, "/tpaccept");
    assert_stands(ada, AT(300, 4, 300));
    assert_stands(cy, AT(0, 4, 0));
    assert_refused(bo, "/tpaccept", "no_request");

    ok(ada, "/tpahere cy");
    actor_stand(ada, AT(-500, 4, 0)); /* which cy must not learn */
    ok(cy, "/tpaccept");
    assert_stands(cy, AT(300, 4, 300));

    ok(ada, "/tpa bo");
    ok(ada, "/tpcancel");
    assert_refused(bo, "/tpaccept", "no_request");
    ok(bo, "/tpa ada");
    rig_ticks(rig, 60 * TICKS_PER_SECOND);
    assert_refused(ada, "/tpaccept", "no_request");
    ok(ada, "/tpa cy");
    actor_leave(ada);
    assert_refused(cy, "/tpaccept", "no_request");
    rig->settings.teleport_requests = false;
    assert_refused(cy, "/tpa bo", "turned_off");
    rig_finish(rig);
}

TEST(a_request_leads_into_no_cage_and_into_an_area_only_by_a_member) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo"), *cy = rig_join(rig, "cy");
    rig_do(rig, "area add yard 60 60 140 140 bo");
    actor_stand(cy, AT(100, 4, 100));
    ok(cy, "/tpahere ada");
    assert_refused(ada, "/tpaccept", "protected");
    assert_null(strstr(ada->verdict.text, "yard"));
    ok(cy, "/tpcancel");

    wall_in(rig, 100, 100, 40);
    actor_stand(bo, AT(100, 4, 100));
    ok(bo, "/tpahere ada");
    assert_refused(ada, "/tpaccept", "no_way_out");
    assert_stands(ada, AT(0, 4, 0));
    rig_do(rig, "fill 60 4 77 60 5 77 air");
    ok(ada, "/tpaccept");
    assert_stands(ada, AT(100, 4, 100));
    rig_finish(rig);
}

TEST(a_stop_with_a_delay_warns_and_can_be_called_off) {
    Rig *rig = rig_start(FLAT "--motd Hello", NULL);
    Actor *ada = rig_join(rig, "ada");
    assert_heard(ada, "Hello");
    assert_contains(rig_ask(rig, "stop soon"), "usage");
    assert_contains(rig_ask(rig, "stop 5"), "usage");
    assert_contains(rig_ask(rig, "stop cancel"), "not_stopping");
    rig_do(rig, "stop 1m Upgrade");
    rig_ticks(rig, 31 * TICKS_PER_SECOND);
    rig_do(rig, "stop cancel");
    rig_ticks(rig, 31 * TICKS_PER_SECOND);
    assert_heard(ada, "The server stops in 1 minute: Upgrade|The server stops in 30 seconds: "
                      "Upgrade|The server will not stop after all.");
    rig_do(rig, "stop 10m Upgrade");
    Actor *bo = rig_join(rig, "bo");
    rig_ticks(rig, 3 * TICKS_PER_SECOND);
    assert_heard(ada, "The server stops in 10 minutes: Upgrade");
    assert_heard(bo, "Hello|The server stops in 10 minutes: Upgrade");
    rig_do(rig, "stop 2s");
    rig_ticks(rig, 2 * TICKS_PER_SECOND - 1);
    assert_heard(ada, "The server stops in 2 seconds.|The server stops in 1 second.");
    assert_false(rig->frame.shell.is_closing);
    rig_ticks(rig, 1);
    assert_true(rig->frame.shell.is_closing);
    rig_finish(rig);
}

TEST(items_are_taken_from_players_online_or_not) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "give ada coal 100");
    rig_do(rig, "give ada torch 3");
    rig_do(rig, "give ada log 2");
    assert_contains(rig_ask(rig, "take ada coal 70"), "\"taken\":{\"coal\":70}");
    actor_sync(ada);
    assert_int_equal(actor_count(ada, "coal"), 30);
    rig_restart(rig);
    assert_contains(rig_ask(rig, "take ada torch 9"), "\"taken\":{\"torch\":3}");
    assert_contains(rig_ask(rig, "clear ada torch"), "no_item");
    Actor *bo = rig_join(rig, "bo");
    rig_do(rig, "role ada moderator");
    rig_do(rig, "role bo moderator");
    assert_refused(bo, "/clear ada", "not_allowed");
    rig_do(rig, "clear ada");
    assert_string_equal(rig->words, "Took 30 coal, 2 log from ada.");
    rig_restart(rig);
    assert_contains(rig_ask(rig, "player ada"), "\"items\":{}");
    rig_finish(rig);
}

TEST(a_gift_of_land_is_an_offer_and_comes_without_its_members) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *eve = rig_join(rig, "eve"), *bo = rig_join(rig, "bo");
    rig_do(rig, "area add gift 40 40 50 50 eve");
    ok(eve, "/area trust gift eve");
    ok(eve, "/area allow gift containers");
    assert_refused(bo, "/area accept gift", "no_request");
    rig_do(rig, "mute eve");
    assert_refused(eve, "/area give gift bo", "muted");
    rig_do(rig, "unmute eve");
    ok(bo, "/ignore eve");
    heard(bo);
    ok(eve, "/area give gift bo");
    assert_heard(bo, "");
    ok(bo, "/unignore eve");
    ok(eve, "/area resize gift 40 40 45 45");
    assert_refused(bo, "/area accept gift", "no_request");
    ok(eve, "/area give gift bo");
    assert_contains(heard(eve), "bo has 2 minutes to accept gift.");
    assert_contains(heard(bo), "eve offers you an area that covers 40 40 45 45");
    assert_contains(rig_ask(rig, "area at 40 40"), "\"owner\":\"eve\"");
    ok(bo, "/area accept gift");
    assert_contains(
        rig_ask(rig, "area at 40 40"),
        "\"owner\":\"bo\",\"members\":[],\"trusts_everyone\":false,\"visitors\":[\"pickup\"]");
    rig_do(rig, "area give gift eve");
    assert_contains(rig->words, "belongs to eve");
    assert_contains(heard(eve), "The area gift is now yours");
    ok(eve, "/area give gift bo");
    actor_leave(eve);
    assert_refused(bo, "/area accept gift", "no_request");
    rig_finish(rig);
}

TEST(whoever_loses_trust_is_told_and_not_left_in_a_cage) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *di = rig_join(rig, "di");
    rig_join(rig, "eve");
    rig_do(rig, "area add yard 60 60 140 140 eve");
    rig_do(rig, "area trust yard di");
    actor_stand(di, AT(100, 4, 100));
    rig_do(rig, "area untrust yard di");
    assert_contains(heard(di), "no longer trusted in the area where you stand");
    assert_stands(di, AT(100, 4, 100));
    for (int times = 0; times < 5; times++) {
        rig_do(rig, "area trust yard di");
        rig_do(rig, "area untrust yard di");
        assert_int_equal(strstr(heard(di), "no longer") != NULL, times == 0);
    }
    wall_in(rig, 100, 100, 3);
    static const char *const trusted[] = {"di", "*"};
    for (size_t i = 0; i < COUNT_OF(trusted); i++) {
        rig_do(rig, "area trust yard %s", trusted[i]);
        actor_stand(di, AT(100, 4, 100));
        rig_do(rig, "area untrust yard %s", trusted[i]);
        rig_ticks(rig, 5);
        assert_contains(heard(di), "taken to the spawn");
        assert_stands(di, AT(0, 4, 0));
    }
    rig_finish(rig);
}

TEST(no_spawn_home_or_visit_is_set_where_nobody_can_stand) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    rig_do(rig, "border set 0 0 50");
    assert_contains(rig_ask(rig, "spawn 300 300"), "beyond the border");
    rig_do(rig, "spawn 50 50");
    actor_stand(bo, AT(60, 4, 0));
    assert_refused(bo, "/sethome", "protected");
    rig_do(rig, "role ada moderator");
    ok(ada, "/spectate");
    assert_refused(ada, "/tpahere bo", "not_allowed");
    ok(bo, "/tpa ada");
    assert_refused(ada, "/tpaccept", "not_allowed");
    assert_stands(bo, AT(60, 4, 0));
    rig_finish(rig);
}

TEST(times_are_typed_and_told_as_people_say_them) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_join(rig, "bo");
    rig_do(rig, "mute bo forever Loud");
    assert_contains(rig_ask(rig, "mutes"), "{\"name\":\"bo\",\"reason\":\"Loud\"}");
    assert_contains(rig_ask(rig, "mute bo 0s"), "at least 1s");
    assert_contains(rig_ask(rig, "ban bo 0s"), "at least 1s");
    rig_do(rig, "ban cy 3d");
    rig->sim->now += 60;
    assert_contains(rig_ask(rig, "bans"), "1970-01-04T00:00:00Z");
    assert_string_equal(rig->words, "cy is banned for 3 days.");
    assert_contains(rig_ask(rig, "time set day"), "\"time\":1000}");
    assert_contains(rig_ask(rig, "time night"), "\"time\":13000}");
    assert_contains(rig_ask(rig, "time set"), "usage");
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_private_message_reaches_one_player_under_its_senders_name),
        cmocka_unit_test(a_mute_covers_every_way_to_be_heard_until_it_ends),
        cmocka_unit_test(whoever_is_ignored_is_not_heard_and_not_told),
        cmocka_unit_test(homes_are_kept_counted_and_can_be_turned_off),
        cmocka_unit_test(a_home_from_the_example_plugin_is_still_a_home),
        cmocka_unit_test(a_home_leads_into_no_strangers_area_and_no_cage),
        cmocka_unit_test(a_teleport_request_needs_an_answer_in_time),
        cmocka_unit_test(a_request_leads_into_no_cage_and_into_an_area_only_by_a_member),
        cmocka_unit_test(a_stop_with_a_delay_warns_and_can_be_called_off),
        cmocka_unit_test(items_are_taken_from_players_online_or_not),
        cmocka_unit_test(a_gift_of_land_is_an_offer_and_comes_without_its_members),
        cmocka_unit_test(whoever_loses_trust_is_told_and_not_left_in_a_cage),
        cmocka_unit_test(no_spawn_home_or_visit_is_set_where_nobody_can_stand),
        cmocka_unit_test(times_are_typed_and_told_as_people_say_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
