/* What moderators can learn of who did what, and what the history keeps for them. */
#include "server/access/history.h"
#include "server/access/history_shares.h"
#include "server/sim/commits.h"
#include "server/sim/key_values.h"
#include "tests/unit/play/handling.h"

#define assert_says(rig, line, expected)                                                           \
    (rig_do(rig, line), assert_string_equal((rig)->words, expected))

enum { START = 1000 * DAY_SECONDS };

static const char *type(Actor *actor, const char *line) {
    actor->events.count = 0;
    return actor_await(actor, hamlet_say(actor->client, line));
}

/* All chat since the last call, a line each. */
static const char *heard(Actor *actor) {
    static char text[4096];
    text[0] = '\0';
    ARRAY_EACH (i, &actor->events) {
        size_t size = strlen(text);
        if (actor->events.items[i].type == HAMLET_CHAT) {
            text_print(text + size, sizeof text - size, "%s\n", actor->events.items[i].text);
        }
    }
    actor->events.count = 0;
    return text;
}

static Rig *start(const char *flags) {
    Rig *rig = rig_start(flags, NULL);
    rig->sim->now = START;
    return rig;
}

static Actor *join_from(Rig *rig, const char *name, const char *address) {
    Actor *actor = rig_connect(rig, name, name);
    assert_true(ip_parse(address, &actor->session->address));
    assert_done(actor_await(actor, HAMLET_JOIN_REQUEST));
    actor_view(actor, 1, 0);
    return actor;
}

static uint32_t id_of(const Rig *rig, const char *name) {
    return account_by_name(rig->sim, name)->id;
}

/* As if the player had dug along a line, that long ago. */
static void add_rows(Rig *rig, const char *name, int count, int64_t age) {
    for (int i = 0; i < count; i++) {
        HistoryEntry entry = {0, rig->sim->now - age, id_of(rig, name), AT(100 + i, 9, 0)};
        entry.before = 1;
        history_row_add(commit_rows(rig->sim), &entry);
    }
    commit_soon(rig->sim);
}

static int64_t rows_of(Rig *rig, const char *name) {
    rig_settle(rig);
    Error error;
    Database *database = database_open(rig->setup.path, false, &error);
    Query query = query_start(database, "SELECT count(*) FROM history WHERE author = ?");
    query_integer(&query, id_of(rig, name));
    assert_true(query_next(&query));
    int64_t count = row_integer(&query, 0, INT64_MAX);
    query_stop(&query);
    database_close(database);
    return count;
}

static void play_seconds(Rig *rig, int seconds) {
    for (int i = 0; i < seconds; i++) {
        commit_soon(rig->sim);
        rig_ticks(rig, TICKS_PER_SECOND);
    }
}

TEST(a_lookup_goes_by_player_place_time_and_kind) {
    Rig *rig = start(SURVIVAL);
    Actor *bo = rig_join(rig, "bo"), *cy = rig_join(rig, "cy");
    rig_do(rig, "setblock 3 4 0 chest");
    assert_done(actor_dig(bo, AT(2, 3, 2)));
    rig->sim->now += 3 * 3600;
    actor_give(cy, "coal", 5);
    assert_done(actor_use(cy, AT(3, 4, 0)));
    assert_done(actor_put(cy, "coal", 3));
    rig->sim->now += 150;
#define DUG "3 hours ago, bo dug grass at 2 3 2."
#define PUT "2 minutes ago, cy put in 3 coal at 3 4 0."
    assert_says(rig, "lookup", PUT "\n" DUG);
    assert_says(rig, "lookup player=BO", DUG);
    assert_says(rig, "lookup since=1h", PUT);
    assert_says(rig, "lookup near=1,3,1", DUG);
    assert_says(rig, "lookup kind=containers,ground", PUT);
    assert_says(rig, "lookup kind=blocks since=1d12h near=0,0,30000000 player=bo", DUG);
    assert_says(rig, "lookup player=bo since=1h", "No change matches that.");
    assert_contains(rig_ask(rig, "lookup player=bo"),
                    "\"player\":\"bo\",\"did\":\"changed grass to air\",\"pos\":[2,3,2]");

    assert_string_equal(type(bo, "/lookup"), "not_allowed");
    rig_do(rig, "role bo moderator");
    actor_stand(bo, AT(2, 4, 4));
    assert_done(type(bo, "/lookup near=2"));
    assert_string_equal(heard(bo), DUG "\n");
    assert_done(type(bo, "/lookup near=~1,~-4,0"));
    assert_string_equal(heard(bo), PUT "\n");
    assert_done(type(bo, "/lookup near=~"));
    assert_string_equal(heard(bo), PUT "\n" DUG "\n");
    rig_finish(rig);
}

TEST(a_wrong_filter_is_named) {
    static const char *const cases[][2] = {
        {"bo", "wanted player=NAME, near=X,Z,RADIUS"},
        {"player=", "wanted player=NAME"},
        {"colour=red", "got \\\"colour"},
        {"player=zed", "nobody named zed"},
        {"near=5", "near: wanted X,Z,RADIUS, got"},
        {"near=1,2,3,4", "near: wanted X,Z,RADIUS"},
        {"near=,,", "\"usage\""},
        {"near=1,,3", "\"usage\""},
        {"near=~,~,3", "only in chat"},
        {"near=1,2,-3", "near: RADIUS"},
        {"since=soon", "since: wanted a time"},
        {"kind=blocks,", "containers"},
        {"page=0", "page: "},
        {"page=1 page=2", "page is given twice"},
    };
    Rig *rig = start(FLAT);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(rig_ask(rig, "lookup %s", cases[i][0]), cases[i][1]);
    }
    assert_contains(rig_ask(rig, "inspect"), "only in chat");
    rig_finish(rig);
}

TEST(pages_follow_on_and_consequences_are_named) {
    Rig *rig = start(FLAT);
    rig_join(rig, "bo");
    add_rows(rig, "bo", 5011, 60);
    assert_contains(rig_ask(rig, "lookup"), "\"next_page\":2");
    assert_contains(rig->words, "at 5081 9 0.\nFor older changes, add page=2");
    rig_do(rig, "lookup page=167");
    assert_contains(rig->words, "at 101 9 0.\nFor older changes, add page=168");
    assert_null(strstr(rig_ask(rig, "lookup page=168"), "next_page"));
    assert_contains(rig->words, "at 100 9 0.");
    assert_null(strchr(rig->words, '\n'));
    assert_says(rig, "lookup page=169", "There are not so many pages.");

    Cause hopper = {BY_HAND, id_of(rig, "bo"), .through = "hopper", .is_delayed = true};
    ItemId coal = item_named(&rig->sim->content->items, "coal");
    for (int i = 0; i < 31; i++) {
        history_note(rig->sim, hopper,
                     (HistoryEntry){
                         .block = {1, 4, 1}, .kind = HISTORY_ITEMS, .item = coal, .count = 1 + i});
        rig->sim->now += 3600;
    }
    assert_contains(rig_ask(rig, "history 1 4 1"), "\"took 31 coal\",\"through\":\"hopper\"");
    assert_contains(rig->words, "For older changes: history 1 4 1 2");
    assert_says(rig, "history 1 4 1 2",
                "At 1 4 1:\n31 hours ago, bo took 1 coal through a hopper.");
    rig_finish(rig);
}

TEST(a_long_lookup_is_given_up_when_the_server_stops) {
    Rig *rig = start(FLAT);
    rig_join(rig, "bo");
    add_rows(rig, "bo", 5000, 60);
    rig_settle(rig);
    Terminal terminal = {&rig->frame.shell, .input_ended = true};
    buffer_append_text(&terminal.input, "lookup near=-900000,0,5000");
    assert_null(terminal_advance(&terminal));
    rig->frame.shell.is_closing = true;
    rig_settle(rig);
    char *reply = reply_text(terminal_advance(&terminal));
    assert_contains(reply, "\"stopping\"");
    free(reply);
    terminal_free(&terminal);
    rig_finish(rig);
}

TEST(an_inspecting_click_shows_history_and_changes_nothing) {
    Rig *rig = start(FLAT);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    assert_done(actor_place(bo, AT(3, 4, 0), "door"));
    assert_done(actor_use(bo, AT(3, 4, 0)));
    assert_done(actor_place(bo, AT(-3, 4, 0), "sand"));
    assert_done(actor_dig(bo, AT(-3, 4, 0)));
    assert_done(actor_place(bo, AT(0, 4, 3), "glass"));
    actor_leave(bo);
    rig->sim->now += 120;
    assert_string_equal(type(ada, "/inspect"), "not_allowed");
    rig_do(rig, "role ada moderator");
    assert_done(type(ada, "/inspect"));
    heard(ada);

    assert_string_equal(actor_dig(ada, AT(0, 4, 3)), "inspecting");
    assert_string_equal(heard(ada), "At 0 4 3:\n2 minutes ago, bo placed glass.\n");
    assert_string_equal(actor_dig(ada, AT(0, 4, 3)), "inspecting");
    assert_string_equal(heard(ada), ""); /* as when the button is held */
    assert_string_equal(actor_use(ada, AT(3, 4, 0)), "inspecting");
    assert_contains(heard(ada), "bo opened door.\n2 minutes ago, bo placed door.\n");
    assert_string_equal(actor_place(ada, AT(-3, 4, 0), "stone"), "inspecting");
    assert_contains(heard(ada), "bo dug sand.\n");
    assert_string_equal(actor_block(ada, AT(0, 4, 3)), "glass");
    assert_string_equal(actor_block(ada, AT(-3, 4, 0)), "air");
    assert_int_equal(rows_of(rig, "ada"), 0);

    assert_done(type(ada, "/inspect"));
    assert_done(actor_dig(ada, AT(0, 4, 3)));
    assert_done(type(ada, "/inspect"));
    rig_do(rig, "role ada player");
    assert_done(actor_place(ada, AT(0, 4, 3), "glass"));
    rig_finish(rig);
}

TEST(visits_are_kept_and_addresses_are_for_admins_until_they_are_forgotten) {
    Rig *rig = start(FLAT "--history-days 2");
    actor_leave(join_from(rig, "bo", "2001:db8::1"));
    actor_leave(join_from(rig, "alt", "2001:db8::2"));
    rig->sim->now += DAY_SECONDS;
    Actor *bo = join_from(rig, "bo", "203.0.113.5");
    rig->sim->now += 60;
    actor_leave(bo);
    actor_leave(join_from(rig, "twin", "203.0.113.5"));
    rig_restart(rig);
    rig->sim->now = START + DAY_SECONDS + 3600;
    assert_contains(
        rig_ask(rig, "player bo"),
        "\"first_seen\":\"1972-09-27T00:00:00Z\",\"last_seen\":\"1972-09-28T00:01:00Z\","
        "\"same_address\":[\"alt\",\"twin\"]");
    Actor *ada = join_from(rig, "ada", "203.0.113.6");
    rig_do(rig, "role ada moderator");
    assert_done(type(ada, "/player bo"));
    const char *told = heard(ada);
    assert_contains(told, "First seen 25 hours ago");
    assert_null(strstr(told, "twin"));
    actor_leave(ada);

    rig->sim->now = START + 2 * DAY_SECONDS + 1;
    for (int i = 0; i < 600 * TICKS_PER_SECOND; i++) {
        sim_tick(rig->sim);
    }
    rig_restart(rig);
    assert_contains(rig_ask(rig, "player bo"), "\"same_address\":[\"twin\"]");
    const json_t *row = json_object_get(kv_kind(rig->sim, "visits"), "alt");
    assert_true(row && json_array_size(json_object_get(row, "from")) == 0);
    rig_finish(rig);
}

TEST(expiry_removes_more_than_is_added) {
    Rig *rig = start(FLAT "--history-days 1");
    rig_join(rig, "old");
    rig_join(rig, "new");
    add_rows(rig, "old", 1, 0);
    play_seconds(rig, 1);
    add_rows(rig, "old", 15000, 0);
    play_seconds(rig, 2);
    rig->sim->now += DAY_SECONDS + 1;
    rig_ticks(rig, 1);
    add_rows(rig, "new", 5000, 0);
    play_seconds(rig, 2);
    assert_in_range(rows_of(rig, "old"), 1, 5000);
    play_seconds(rig, 3);
    assert_true(rows_of(rig, "old") == 0 && rows_of(rig, "new") == 5000);
    rig_finish(rig);
}

TEST(a_world_without_its_days_served_survives_a_clock_that_has_jumped) {
    Rig *rig = start(FLAT "--history-days 5");
    rig_join(rig, "bo");
    add_rows(rig, "bo", 3, 20 * DAY_SECONDS);
    add_rows(rig, "bo", 4, DAY_SECONDS);
    kv_set(rig->sim, "option", "history", NULL);
    rig_restart(rig);
    rig->sim->now = 2 * (int64_t)START;
    play_seconds(rig, 2);
    assert_int_equal(rows_of(rig, "bo"), 4);
    rig_finish(rig);
}

TEST(when_it_is_full_the_heaviest_address_loses_its_oldest) {
    Rig *rig = start(FLAT "--history-rows 1000");
    const char *const names[] = {"m1", "m2", "m3", "m4"};
    actor_leave(join_from(rig, "ada", "203.0.113.1"));
    actor_leave(join_from(rig, "kin", "203.0.113.9"));
    add_rows(rig, "ada", 400, 20 * DAY_SECONDS);
    add_rows(rig, "kin", 30, 20 * DAY_SECONDS);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        actor_leave(join_from(rig, names[i], "203.0.113.9"));
        add_rows(rig, names[i], 200, 10 * DAY_SECONDS);
        add_rows(rig, names[i], 100, 9 * DAY_SECONDS);
    }
    play_seconds(rig, 4);
    assert_true(rows_of(rig, "ada") == 400 && rows_of(rig, "kin") == 30);
    assert_true(rows_of(rig, "m1") == 130 && rows_of(rig, "m4") == 130);
    rig_do(rig, "lookup player=m1 page=4");
    assert_contains(rig->words, "9 days ago");
    assert_done(actor_dig(join_from(rig, "m1", "203.0.113.9"), AT(2, 3, 0)));
    rig_finish(rig);
}

TEST(a_flood_erases_no_grief_and_its_address_must_wait) {
    Rig *rig = start(FLAT "--history-rows 1000");
    Actor *ada = join_from(rig, "ada", "203.0.113.1"), *eve = join_from(rig, "eve", "203.0.113.9");
    add_rows(rig, "ada", 100, 20 * DAY_SECONDS);
    assert_done(actor_dig(eve, AT(2, 3, 0)));
    rig->sim->now += 60;
    add_rows(rig, "eve", 1500, 0);
    play_seconds(rig, 4);
    assert_true(rows_of(rig, "ada") == 100 && rows_of(rig, "eve") == 1501);
    assert_string_equal(actor_dig(eve, AT(3, 3, 0)), "history_full");
    assert_string_equal(actor_dig(join_from(rig, "alt", "203.0.113.9"), AT(3, 3, 0)),
                        "history_full");
    assert_done(actor_dig(ada, AT(-2, 3, 0)));

    for (int day = 0; day <= HISTORY_SAFE_DAYS; day++) {
        rig->sim->now += DAY_SECONDS;
        play_seconds(rig, 1);
    }
    play_seconds(rig, 60);
    assert_true(rows_of(rig, "ada") == 101 && rows_of(rig, "eve") == 849);
    assert_done(actor_dig(eve, AT(3, 3, 0)));
    rig_finish(rig);
}

TEST(past_twice_its_size_recent_rows_go_too) {
    Rig *rig = start(FLAT "--history-rows 1000");
    join_from(rig, "ada", "203.0.113.1");
    join_from(rig, "eve", "203.0.113.9");
    add_rows(rig, "ada", 50, 0);
    add_rows(rig, "eve", 2000, 0);
    play_seconds(rig, 4);
    assert_true(rows_of(rig, "ada") == 50 && rows_of(rig, "eve") == 900);
    rig_finish(rig);
}

TEST(a_rollback_leaves_alone_a_row_with_a_count_of_no_item_or_past_all_bounds) {
    Rig *rig = start(SURVIVAL);
    rig_join(rig, "bo");
    ItemId coal = item_named(&rig->sim->content->items, "coal");
    const HistoryEntry rows[] = {{.count = -3}, {.item = coal, .count = INT32_MIN}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        HistoryEntry entry = rows[i];
        entry.time = START;
        entry.author = id_of(rig, "bo");
        entry.block = AT(2 + (int)i, 4, 0);
        entry.before = block_id("stone");
        history_row_add(commit_rows(rig->sim), &entry);
    }
    commit_soon(rig->sim);
    rig_settle(rig);
    assert_contains(rig_ask(rig, "rollback bo 1h"), "\"blocks\":0,\"items\":0,\"left_alone\":2");
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lookup_goes_by_player_place_time_and_kind),
        cmocka_unit_test(a_wrong_filter_is_named),
        cmocka_unit_test(pages_follow_on_and_consequences_are_named),
        cmocka_unit_test(a_long_lookup_is_given_up_when_the_server_stops),
        cmocka_unit_test(an_inspecting_click_shows_history_and_changes_nothing),
        cmocka_unit_test(visits_are_kept_and_addresses_are_for_admins_until_they_are_forgotten),
        cmocka_unit_test(expiry_removes_more_than_is_added),
        cmocka_unit_test(a_world_without_its_days_served_survives_a_clock_that_has_jumped),
        cmocka_unit_test(when_it_is_full_the_heaviest_address_loses_its_oldest),
        cmocka_unit_test(a_flood_erases_no_grief_and_its_address_must_wait),
        cmocka_unit_test(past_twice_its_size_recent_rows_go_too),
        cmocka_unit_test(a_rollback_leaves_alone_a_row_with_a_count_of_no_item_or_past_all_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
