/* Forms, menus and the HUD where time matters: clicks that cross updates, and slow clients. */
#include "tests/unit/creatures/mortal.h"

static Actor *join_with(const char *plugin) {
    Rig *rig = rig_start(MORTAL, NULL);
    rig_run_plugin(rig, plugin);
    Actor *ada = rig_join(rig, "ada");
    actor_keep_rig_time(ada);
    rig_ticks(rig, 1);
    return ada;
}

static HamletPanel open_form(const Actor *actor) {
    HamletPanel form;
    assert_true(hamlet_form(actor->client, &form));
    return form;
}

static bool has_form(const Actor *actor) {
    return hamlet_form(actor->client, &(HamletPanel){0});
}

static int events_of(const Actor *actor, int32_t type) {
    int count = 0;
    ARRAY_EACH (i, &actor->events) {
        count += actor->events.items[i].type == type;
    }
    return count;
}

/* A click says what it bought. `/next` changes the id alone, as does a click on the first entry. */
static const char pages[] =
    "local page, id = 1\n"
    "local function menu()\n"
    "  return {stay_open = true, entries = {{item = 'coal', id = page}, {item = 'log', id = 0}}}\n"
    "end\n"
    "local function turn() page = page + 1 hamlet.update_menu('ada', id, menu()) end\n"
    "hamlet.command('next', 'player', '', turn)\n"
    "hamlet.on('join', function(e)\n"
    "  id = hamlet.show_menu('ada', menu(), function(a)\n"
    "    hamlet.say(a.closed and 'closed by ' .. a.closed or 'bought ' .. a.id)\n"
    "    if a.entry == 1 then turn() else hamlet.update_menu('ada', id, menu()) end\n"
    "  end)\n"
    "end)";

TEST(a_click_meant_for_the_old_contents_buys_nothing_from_the_new) {
    Actor *ada = join_with(pages);
    HamletPanel first = open_form(ada);
    hamlet_click(ada->client, first.serial, 0, 0);
    assert_string_equal(actor_await(ada, hamlet_click(ada->client, first.serial, 0, 0)), "stale");
    assert_int_equal(times_told(ada, "bought"), 1);
    assert_int_equal(times_told(ada, "bought 1"), 1);

    rig_ticks(ada->rig, 1);
    HamletPanel second = open_form(ada);
    assert_int_equal(second.opening, first.opening);
    rig_do(ada->rig, "next");
    assert_string_equal(actor_await(ada, hamlet_click(ada->client, second.serial, 0, 0)), "stale");
    assert_int_equal(times_told(ada, "bought"), 1);
    rig_finish(ada->rig);
}

TEST(an_update_that_changes_nothing_refuses_no_click_and_clicks_have_a_rate) {
    Actor *ada = join_with(pages);
    int64_t serial = open_form(ada).serial, last = 0;
    uint64_t start = ada->rig->sim->real_tick;
    for (int i = 0; i < 80; i++) {
        last = hamlet_click(ada->client, serial, 1, 0);
    }
    assert_string_equal(actor_await(ada, last), "too_fast");
    int earned = (int)(ada->rig->sim->real_tick - start) / 2;
    assert_in_range(times_told(ada, "bought 0"), 20, 20 + earned);
    assert_string_equal(hamlet_error(ada->client), "");
    assert_int_equal(events_of(ada, HAMLET_FORM_CHANGED), 1);
    rig_finish(ada->rig);
}

TEST(an_update_that_crosses_a_close_does_not_open_the_menu_again) {
    Actor *ada = join_with(pages);
    ada->room = 0;
    rig_do(ada->rig, "next");
    session_fill(ada->session, WIDE_OPEN); /* so that it is on its way */
    int64_t request = hamlet_close_form(ada->client);
    ada->room = WIDE_OPEN;
    rig_exchange(ada->rig);
    assert_false(has_form(ada));
    assert_done(actor_await(ada, request));
    rig_ticks(ada->rig, 2);
    assert_false(has_form(ada));
    assert_int_equal(times_told(ada, "closed by player"), 1);
    rig_finish(ada->rig);
}

static void assert_player_gets_away_from(const char *plugin) {
    Actor *ada = join_with(plugin);
    assert_true(hamlet_close_form(ada->client) > 0);
    assert_false(has_form(ada));
    rig_ticks(ada->rig, 3);
    assert_true(has_form(ada));
    hamlet_close_form(ada->client);
    for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++) {
        assert_false(has_form(ada));
        rig_ticks(ada->rig, 1);
    }
    assert_true(has_form(ada));
    rig_finish(ada->rig);
}

TEST(a_player_gets_away_from_a_form_that_is_shown_again_and_again) {
    assert_player_gets_away_from("local function ask() hamlet.show_form('ada', {}, ask) end\n"
                                 "hamlet.on('join', ask)");
    assert_player_gets_away_from("hamlet.every(0, function() hamlet.show_form('ada', {}) end)");
}

TEST(a_death_closes_the_form_and_leaves_the_hud) {
    Actor *ada =
        join_with("hamlet.on('join', function()\n"
                  "  hamlet.hud('ada', 'x', {text = 'x'})\n"
                  "  hamlet.show_form('ada', {}, function(a) hamlet.say('by ' .. a.closed) end)\n"
                  "end)");
    assert_true(has_form(ada));
    die_at(ada, AT(3, 4, 3));
    assert_false(has_form(ada));
    assert_int_equal(times_told(ada, "by death"), 1);
    assert_true(hamlet_hud(ada->client, 0, &(HamletPanel){0}));
    rig_finish(ada->rig);
}

TEST(a_form_about_the_death_stays_open) {
    Actor *ada = join_with("hamlet.on('death', function(e) hamlet.show_form(e.player, {}) end)");
    assert_false(has_form(ada));
    die_at(ada, AT(3, 4, 3));
    assert_int_equal(vitals_of(ada).deaths, 1);
    assert_true(has_form(ada));
    rig_finish(ada->rig);
}

/* Each tick it sets a count twice, with as much text as `/pad` says, and what never changes. */
static const char counter[] =
    "local count, lines = 0, {}\n"
    "hamlet.command('pad', 'admin', '', function()\n"
    "  for i = 1, 7 do lines[i] = ('x'):rep(500) end\n"
    "end)\n"
    "hamlet.command('count', 'admin', '', function() return count end)\n"
    "local timer = hamlet.every(0, function()\n"
    "  count = count + 1\n"
    "  hamlet.hud('ada', 'count', {title = -count})\n"
    "  hamlet.hud('ada', 'count', {title = count, lines = lines})\n"
    "  hamlet.hud('ada', 'same', {title = 'same'})\n"
    "end)\n"
    "hamlet.command('halt', 'admin', '', function() hamlet.cancel(timer) end)";

static void assert_ends_with_the_last_count(Actor *ada) {
    rig_do(ada->rig, "halt");
    rig_ticks(ada->rig, 5);
    HamletPanel element;
    assert_true(hamlet_hud(ada->client, 0, &element));
    rig_do(ada->rig, "count");
    assert_string_equal(element.title.text, ada->rig->words);
}

TEST(only_what_has_changed_is_sent_and_once_a_tick) {
    Actor *ada = join_with(counter);
    int before = events_of(ada, HAMLET_HUD_CHANGED);
    rig_ticks(ada->rig, 10);
    assert_int_equal(events_of(ada, HAMLET_HUD_CHANGED) - before, 10);
    assert_ends_with_the_last_count(ada);
    rig_finish(ada->rig);
}

TEST(a_stalled_client_has_no_backlog_and_then_gets_the_latest) {
    Actor *ada = join_with(counter);
    rig_do(ada->rig, "pad");
    ada->room = 0;
    int before = events_of(ada, HAMLET_HUD_CHANGED);
    rig_ticks(ada->rig, 100);
    rig_do(ada->rig, "halt");
    assert_in_range(outbox_backlog(&ada->session->outbox, CHANNEL_WORLD), 0, 100);
    ada->room = WIDE_OPEN;
    assert_ends_with_the_last_count(ada);
    assert_int_equal(events_of(ada, HAMLET_HUD_CHANGED) - before, 1);
    rig_finish(ada->rig);
}

TEST(a_mod_that_changes_much_in_each_tick_is_held_to_the_rate) {
    Actor *ada = join_with(counter);
    rig_do(ada->rig, "pad");
    int64_t before = ada->client->link.bytes_received;
    rig_ticks(ada->rig, 10 * TICKS_PER_SECOND);
    assert_in_range(ada->client->link.bytes_received - before, 200 << 10, (64 + 200 + 16) << 10);
    assert_ends_with_the_last_count(ada);
    rig_finish(ada->rig);
}

TEST(a_title_lasts_its_time_and_one_that_replaces_it_does_not_start_afresh) {
    Actor *ada = join_with(
        "hamlet.command('t', 'admin', '', function(call)\n"
        "  hamlet.title('ada', call.text ~= '' and {text = call.text, seconds = 1} or nil)\n"
        "end)");
    HamletTitle title;
    rig_do(ada->rig, "t one");
    rig_ticks(ada->rig, 10);
    rig_do(ada->rig, "t two");
    rig_ticks(ada->rig, 19);
    assert_true(hamlet_title(ada->client, &title));
    assert_string_equal(title.text.text, "two");
    assert_int_equal(title.total_ms, 1500);
    rig_ticks(ada->rig, 1);
    assert_false(hamlet_title(ada->client, &title));
    rig_do(ada->rig, "t three");
    assert_true(hamlet_title(ada->client, &title));
    rig_do(ada->rig, "t");
    rig_ticks(ada->rig, 1);
    assert_false(hamlet_title(ada->client, &title));
    rig_finish(ada->rig);
}

TEST(the_most_that_may_be_typed_fits_a_message_and_more_is_not_sent) {
    Actor *ada = join_with("local fields = {}\n"
                           "for i = 1, 32 do\n"
                           "  fields[i] = i > 4 and {type = 'number', id = 'n' .. i}\n"
                           "    or {type = 'text', id = 't' .. i, max_length = 256}\n"
                           "end\n"
                           "hamlet.on('join', function()\n"
                           "  hamlet.show_form('ada', {fields = fields}, function(a)\n"
                           "    hamlet.say('got ' .. #a.values.t3)\n"
                           "  end)\n"
                           "end)");
    char typed[257] = "";
    memset(typed, 'x', 256);
    HamletValue values[33] = {{typed}, {typed}, {typed}, {"x"}};
    int64_t serial = open_form(ada).serial;
    assert_int_equal(hamlet_submit(ada->client, serial, 32, values, 33), 0);
    values[3].text = NULL;
    assert_int_equal(hamlet_submit(ada->client, serial, 32, values, 32), 0);
    assert_done(actor_await(ada, hamlet_submit(ada->client, serial, 32, values, 33)));
    assert_int_equal(times_told(ada, "got 256"), 1);
    rig_finish(ada->rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_click_meant_for_the_old_contents_buys_nothing_from_the_new),
        cmocka_unit_test(an_update_that_changes_nothing_refuses_no_click_and_clicks_have_a_rate),
        cmocka_unit_test(an_update_that_crosses_a_close_does_not_open_the_menu_again),
        cmocka_unit_test(a_player_gets_away_from_a_form_that_is_shown_again_and_again),
        cmocka_unit_test(a_death_closes_the_form_and_leaves_the_hud),
        cmocka_unit_test(a_form_about_the_death_stays_open),
        cmocka_unit_test(only_what_has_changed_is_sent_and_once_a_tick),
        cmocka_unit_test(a_stalled_client_has_no_backlog_and_then_gets_the_latest),
        cmocka_unit_test(a_mod_that_changes_much_in_each_tick_is_held_to_the_rate),
        cmocka_unit_test(a_title_lasts_its_time_and_one_that_replaces_it_does_not_start_afresh),
        cmocka_unit_test(the_most_that_may_be_typed_fits_a_message_and_more_is_not_sent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
