/* Lines about forms, menus, the HUD and titles. */
#include <string.h>

#include "client/bot/lines.h"
#include "client/bot/screen_json.h"

/* Each returns NULL, or the failure. */
static json_t *fresh_form(Bot *bot, HamletPanel *form) {
    json_t *failed = bot_sync(bot);
    bool is_open = hamlet_form(bot->client, form);
    return failed || is_open ? failed : failure("no_form", "no form or menu is open");
}

static json_t *form_to_answer(Bot *bot, bool is_menu, HamletPanel *form) {
    json_t *failed = fresh_form(bot, form);
    return failed || (form->columns > 0) == is_menu ? failed
           : is_menu ? failure("usage", "a form is open, which takes `answer`")
                     : failure("usage", "a menu is open, which takes `click`");
}

static json_t *run_form(Bot *bot, const Arguments *given) {
    (void)given;
    HamletPanel form;
    json_t *failed = fresh_form(bot, &form);
    return failed ? failed : success(form_json(bot->client, &form));
}

/* Whether the widget is called that: by its text, or in a menu by its item too. */
static bool is_called(const Bot *bot, const HamletWidget *widget, const char *name) {
    return text_same_ignoring_case(widget->text.text, name) ||
           (widget->item &&
            text_same_ignoring_case(hamlet_item_name(bot->client, widget->item), name));
}

/* The widget's number, or -1. `kinds` has a bit for each that counts. A name that is a number and
 * nobody's text is a place among those, from 1. */
static int32_t find_widget(const Bot *bot, const HamletPanel *form, unsigned kinds,
                           const char *name) {
    int64_t wanted = 0;
    int32_t by_place = -1;
    HamletWidget widget;
    (void)text_to_integer(name, 1, HAMLET_WIDGETS_MAX, &wanted, &(Error){""});
    for (int32_t i = 0, place = 0; hamlet_widget(bot->client, form->id, i, &widget); i++) {
        if (widget.kind <= HAMLET_BUTTON && kinds >> widget.kind & 1) {
            if (is_called(bot, &widget, name)) {
                return i;
            }
            by_place = ++place == wanted ? i : by_place;
        }
    }
    return by_place;
}

typedef struct {
    HamletValue values[HAMLET_WIDGETS_MAX];
    HamletText first_texts[HAMLET_WIDGETS_MAX];
} Filling;

static int32_t choice_called(const Bot *bot, const HamletPanel *form, int32_t widget,
                             const char *name) {
    HamletText line;
    for (int32_t i = 0; hamlet_widget_line(bot->client, form->id, widget, i, &line); i++) {
        if (text_same_ignoring_case(line.text, name)) {
            return i;
        }
    }
    return -1;
}

/* Ranges and lengths are left for the server to judge. Returns NULL, or the failure. */
static json_t *fill_in(const Bot *bot, const HamletPanel *form, const char *name,
                       const json_t *given, Filling *filling) {
    int32_t number = find_widget(bot, form, (1U << HAMLET_BUTTON) - 1, name);
    HamletWidget field;
    if (!hamlet_widget(bot->client, form->id, number, &field)) {
        return failure("usage", "the form has no field \"%.80s\"", name);
    }
    HamletValue *value = &filling->values[number];
    json_int_t whole = json_integer_value(given);
    bool is_whole = json_is_integer(given) && whole > INT32_MIN && whole <= INT32_MAX;
    if (field.kind == HAMLET_INPUT && json_is_string(given)) {
        value->text = json_string_value(given);
    } else if (field.kind == HAMLET_TOGGLE && json_is_boolean(given)) {
        value->number = json_is_true(given);
    } else if ((field.kind == HAMLET_NUMBER || field.kind == HAMLET_CHOICE) && is_whole) {
        value->number = (int32_t)whole - (field.kind == HAMLET_CHOICE);
    } else if (field.kind == HAMLET_CHOICE && json_is_string(given)) {
        value->number = choice_called(bot, form, number, json_string_value(given));
    } else {
        return failure("usage", "the field \"%.80s\" takes no such value", name);
    }
    return NULL;
}

static json_t *submit(Bot *bot, const HamletPanel *form, int32_t button, json_t *given) {
    Filling *filling = NEW(Filling);
    HamletWidget widget;
    for (int32_t i = 0; hamlet_widget(bot->client, form->id, i, &widget); i++) {
        hamlet_widget_line(bot->client, form->id, i, 0, &filling->first_texts[i]);
        filling->values[i] = (HamletValue){filling->first_texts[i].text, widget.value};
    }
    json_t *failed = NULL, *value;
    const char *name;
    json_object_foreach(given, name, value) {
        failed = failed ? failed : fill_in(bot, form, name, value, filling);
    }
    json_t *reply = failed ? failed
                           : plain_outcome(bot, hamlet_submit(bot->client, form->serial, button,
                                                              filling->values, form->widget_count));
    free(filling);
    return reply;
}

static json_t *run_answer(Bot *bot, const Arguments *given) {
    const char *values = given->text[0] + strcspn(given->text[0], "{");
    char *button = text_copy_part(given->text[0], (size_t)(values - given->text[0]));
    const char *name = text_trim_line(button);
    json_t *object = *values ? json_loads(values, 0, NULL) : json_object();
    HamletPanel form;
    json_t *reply = object ? form_to_answer(bot, false, &form)
                           : failure("usage", "the values are a JSON object, such as "
                                              "{\"Name\": \"ada\", \"Amount\": 5}");
    if (object && !reply) {
        int32_t number = find_widget(bot, &form, 1U << HAMLET_BUTTON, *name ? name : "1");
        reply = number < 0 ? failure("usage", "the form has no button \"%.80s\"", name)
                           : submit(bot, &form, number, object);
    }
    json_decref(object);
    free(button);
    return reply;
}

/* Takes that word from the end of the text, if it is there. */
static bool cut_last_word(char *text, const char *word) {
    char *space = strrchr(text, ' ');
    bool is_there = space && text_same_ignoring_case(space + 1, word);
    if (is_there) {
        *space = '\0';
    }
    return is_there;
}

static json_t *run_click(Bot *bot, const Arguments *given) {
    HamletPanel menu;
    json_t *failed = form_to_answer(bot, true, &menu);
    if (failed) {
        return failed;
    }
    char *name = text_copy(given->text[0]);
    int32_t how = cut_last_word(name, "shift") ? HAMLET_SHIFTED : 0;
    how |= cut_last_word(name, "secondary") ? HAMLET_SECONDARY : 0;
    int32_t entry = find_widget(bot, &menu, 1U << HAMLET_ITEM, name);
    json_t *reply = entry < 0
                        ? failure("usage", "the menu has no entry \"%.80s\"", name)
                        : plain_outcome(bot, hamlet_click(bot->client, menu.serial, entry, how));
    free(name);
    return reply;
}

static json_t *run_dismiss(Bot *bot, const Arguments *given) {
    (void)given;
    json_t *failed = fresh_form(bot, &(HamletPanel){0});
    return failed ? failed : plain_outcome(bot, hamlet_close_form(bot->client));
}

static json_t *run_hud(Bot *bot, const Arguments *given) {
    (void)given;
    json_t *failed = bot_sync(bot);
    if (failed) {
        return failed;
    }
    json_t *elements = json_array();
    HamletPanel element;
    for (int32_t i = 0; hamlet_hud(bot->client, i, &element); i++) {
        list_add(elements, hud_element_json(bot->client, &element));
    }
    return success(json_pack("{s:o}", "elements", elements));
}

static json_t *run_titles(Bot *bot, const Arguments *given) {
    (void)given;
    json_t *failed = bot_sync(bot);
    if (failed) {
        return failed;
    }
    json_t *titles = bot->titles;
    bot->titles = NULL;
    return success(json_pack("{s:o}", "titles", titles ? titles : json_array()));
}

const Line screen_lines[] = {
    {"form", "", "", run_form, "The form or the menu that is open"},
    {"answer", "[BUTTON] [JSON]", "?r", run_answer,
     "Press a form's button; the JSON has values by label"},
    {"click", "ENTRY [secondary] [shift]", "r", run_click, "In a menu: a slot, a name or an item"},
    {"dismiss", "", "", run_dismiss, "Close the form or the menu"},
    {"hud", "", "", run_hud, "What mods show on the screen"},
    {"titles", "", "", run_titles, "The titles since this was last asked"},
    {0},
};
