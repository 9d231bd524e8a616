/* A mod's table becomes a form, a menu or a part of the HUD, which a real client must accept; and
 * an answer is checked against it. Rich text and the mods' JSON are read on the way. */
#include "server/sim/key_values.h"
#include "server/stream/requests.h"
#include "server/stream/screens.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/odd_json.h"
#include "tests/fuzz/yard.h"

enum { KIND_FORM, KIND_MENU, KIND_HUD, KIND_TITLE, KIND_CHAT, KIND_COUNT };
enum { CLICKS = (CLICK_SECONDARY | CLICK_SHIFTED) + 1 };

static const char plugin[] =
    "hamlet.store.set('text', '')\n"
    "local shows = {hamlet.show_form, hamlet.show_menu,\n"
    "  function(player, hud) return hamlet.hud(player, 'x', hud) end, hamlet.title, hamlet.tell}\n"
    "hamlet.command('show', 'admin', '', function(call)\n"
    "  local kind, text = call.text, hamlet.store.get('text')\n"
    "  local has_run, shown = pcall(shows[kind + 1], 'ada', (hamlet.json.decode(text)))\n"
    "  return has_run and shown and 'shown' or 'refused'\n"
    "end)";

static Actor *ada;
static Verdict (*real_answered)(ShownForm *form, Player *player, const FormAnswer *answer);

static Verdict check_answer(ShownForm *form, Player *player, const FormAnswer *answer) {
    assert_in_range(answer->widget, 0, answer->panel->count - 1);
    assert_false(answer->panel->widgets[answer->widget].flags & WIDGET_DISABLED);
    for (int i = 0; i < answer->panel->count; i++) {
        const Widget *widget = &answer->panel->widgets[i];
        const FormValue *value = &answer->values[i];
        Bytes text = bytes_of_text(value->text);
        assert_true(!widget_has_number(widget) ||
                    (value->number >= widget->min && value->number <= widget->max));
        assert_true(!text.size ||
                    (rich_text_allows(text, false) && characters_in(text) <= (size_t)widget->max));
    }
    return real_answered(form, player, answer);
}

static bool answer(int widget, int click, Bytes values) {
    ShownForm *form = screens_form(ada->session->player);
    real_answered = form->answered;
    form->answered = check_answer;
    Message message = {MESSAGE_ANSWER, .answer = {form->serial, widget, click, values}};
    bool accepted = !forms_answer(ada->session, &message).error[0];
    screens_close_form(ada->session->player, "mod");
    return accepted;
}

/* After the kind come the answer's widget, its click, the size of its values and those. */
bool fuzz_one(Bytes input) {
    Reader reader = {input};
    int kind = (int)(read_number(&reader, 1) % KIND_COUNT);
    int widget = (int)(read_number(&reader, 1) % WIDGETS_MAX);
    int click = (int)(read_number(&reader, 1) % CLICKS);
    Bytes values = read_bytes(&reader, read_number(&reader, 1));
    json_t *table = reader.failed ? NULL : odd_json_read(reader.rest);
    if (!table) {
        return false;
    }
    char *text = memory_checked(json_dumps(table, JSON_COMPACT | JSON_ENSURE_ASCII));
    reply_put(json_object_get(kv_kind(ada->rig->sim, "plugin test"), "text"), "value",
              json_string(text));
    bool accepted = strstr(rig_ask(ada->rig, "show %d", kind), "[\"shown\"]");
    rig_ticks(ada->rig, 1);
    ada->events.count = 0;
    if (accepted && kind <= KIND_MENU) {
        assert_true(hamlet_form(ada->client, &(HamletPanel){0}));
        accepted = answer(widget, click, values);
    }
    free(text);
    json_decref(table);
    return accepted;
}

/* `table` has ' for ". */
static void add(Seeds *seeds, int kind, int widget, Bytes values, const char *table) {
    Buffer seed = {0};
    buffer_number(&seed, (uint64_t)widget, 2);
    buffer_number(&seed, values.size, 1);
    buffer_append(&seed, values.data, values.size);
    buffer_number(&seed, 0, ODD_JSON_PADDING);
    for (; *table; table++) {
        buffer_number(&seed, *table == '\'' ? '"' : (uint8_t)*table, 1);
    }
    seeds_add(seeds, kind, buffer_bytes(&seed));
    buffer_free(&seed);
}

static void finish(void) {
    rig_finish(ada->rig);
}

#define GOLD "['a ', {'text': 'b', 'color': 'gold', 'bold': true}]"

void fuzz_seeds(Seeds *seeds) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_run_plugin(rig, plugin);
    ada = rig_join(rig, "ada");
    assert_int_equal(atexit(finish), 0);
    static const uint8_t values[] = {3, 0, 'a', 0xc3, 0xa9, 5, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
    add(seeds, KIND_FORM, 6, (Bytes){values, sizeof values},
        "{'title': " GOLD ", 'buttons': ['A', {'label': 'B', 'id': 2, 'disabled': true}], 'fields':"
        " ['a\\nb', {'type': 'text', 'id': 's', 'max_length': 3, 'value': 'x', 'hidden': true},"
        " {'type': 'number', 'id': 'n', 'min': -1, 'max': 5, 'value': 2},"
        " {'type': 'toggle', 'id': 't', 'value': true, 'label': 'T'},"
        " {'type': 'choice', 'id': 'c', 'value': 2, 'choices': ['x', " GOLD "]},"
        " {'type': 'item', 'item': 'coal', 'count': 3}]}");
    add(seeds, KIND_MENU, 1, (Bytes){0},
        "{'columns': 3, 'stay_open': true, 'entries': [{'item': 'coal', 'slot': 2, 'id': 'a',"
        " 'name': 'b', 'count': 2, 'lines': [" GOLD "]}, {'item': 'log', 'disabled': true}]}");
    add(seeds, KIND_HUD, 0, (Bytes){0},
        "{'anchor': 'top', 'title': 'a', 'item': 'coal', 'rows': [{'label': " GOLD ", 'value': 3}],"
        " 'bar': {'value': 1, 'max': 2, 'color': 'red'}}");
    add(seeds, KIND_TITLE, 0, (Bytes){0}, "{'text': " GOLD ", 'subtitle': 'c', 'seconds': 2}");
    add(seeds, KIND_CHAT, 0, (Bytes){0}, GOLD);
}
