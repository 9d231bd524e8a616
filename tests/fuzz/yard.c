#include "tests/fuzz/yard.h"

enum { USES_MAX = 300 };

/* It raises the alarm if an answer that does not fit its form gets through. */
static const char screens[] =
    "local function check(holds) if not holds then hamlet.say('" YARD_ALARM "') end end\n"
    "hamlet.command('form', 'guest', '', function(call)\n"
    "  local gold = {'a ', {text = 'b', color = 'gold', bold = true}}\n"
    "  hamlet.tell(call.player, gold)\n"
    "  hamlet.title(call.player, {text = gold, subtitle = 'c'})\n"
    "  hamlet.hud(call.player, 'x', {item = 'coal', rows = {{label = gold}}, bar = {}})\n"
    "  hamlet.show_form(call.player, {title = gold, buttons = {'A', {label = 'B', disabled = "
    "true}},\n"
    "    fields = {{type = 'text', id = 's', max_length = 3}, {type = 'number', id = 'n', max = "
    "5},\n"
    "      {type = 'toggle', id = 't'}, {type = 'choice', id = 'c', choices = {'x', gold}}}},\n"
    "    function(a)\n"
    "      local v = a.values\n"
    "      check(a.closed or a.button == 'A' and (utf8.len(v.s) or 4) <= 3 and v.n >= 0\n"
    "        and v.n <= 5 and (v.c == 1 or v.c == 2) and not v.s:find('%c'))\n"
    "    end)\n"
    "end)\n"
    "hamlet.command('menu', 'guest', '', function(call)\n"
    "  local menu = {stay_open = true, entries = {{item = 'coal', slot = 2, lines = {'a'}},\n"
    "    {item = 'log', disabled = true}}}\n"
    "  hamlet.show_menu(call.player, menu, function(a)\n"
    "    check(a.closed or a.item == 'coal')\n"
    "    menu.title = a.shift and 'a' or 'b'\n"
    "    hamlet.update_menu(a.player, a.menu, menu)\n"
    "  end)\n"
    "end)";

Rig *yard_start(void) {
    static const char *const works[] = {
        "fill -1 4 -1 1 6 1 coke_brick",
        "setblock 2 4 3 chest",
        "setblock -2 4 3 furnace",
        "setblock 2 5 4 hopper",
        "setblock -2 4 5 glass",
        "setblock 3 4 5 conveyor",
        "setblock 4 3 3 water",
        "give ada hammer",
        "give ada coal 40",
        "give ada log 20",
        "give ada cobblestone 60",
    };
    Rig *rig = rig_start(FLAT "--max-view 2", NULL);
    rig_run_plugin(rig, screens);
    Actor *ada = rig_join(rig, "ada");
    for (size_t i = 0; i < COUNT_OF(works); i++) {
        rig_do(rig, "%s", works[i]);
    }
    actor_stand(ada, YARD_FEET);
    assert_string_equal(actor_hammer(ada, YARD_TRIGGER, FACE_SOUTH), "");
    assert_string_equal(actor_await(ada, hamlet_drop(ada->client, 3, 1)), "");
    actor_leave(ada);
    rig_settle(rig);
    return rig;
}

static Rig *shared;

static void finish_shared(void) {
    rig_finish(shared);
}

Rig *yard_shared(void) {
    static int uses;
    if (uses++ % USES_MAX == 0) {
        if (shared) {
            finish_shared();
        } else {
            assert_int_equal(atexit(finish_shared), 0);
        }
        shared = yard_start();
    }
    return shared;
}

void yard_commit(const Rig *rig) {
    Database *database = rig->setup.database;
    Error error;
    file_watch_note_age(database->watch, 0); /* which may have been set back */
    ASSERT_OK(database_end(database, &error) && file_watch_confirm(database->watch, &error),
              &error);
}
