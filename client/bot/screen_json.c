#include "client/bot/screen_json.h"

#include "base/text.h"

/* To the list of that key, which is made if need be. */
static void append(json_t *object, const char *key, json_t *value) {
    if (!json_object_get(object, key)) {
        object_put(object, key, json_array());
    }
    list_add(json_object_get(object, key), value);
}

static void set_colour(json_t *object, int32_t colour) {
    if (colour != HAMLET_NO_COLOUR) {
        object_put(object, "color", json_sprintf("#%06x", (unsigned)colour));
    }
}

static void set_flag(json_t *object, const char *key, bool is_set) {
    if (is_set) {
        object_put(object, key, json_true());
    }
}

void json_set_text(json_t *object, const char *key, const char *spans_key, const HamletText *text) {
    object_put(object, key, json_string(text->text));
    if (text->span_count == 1 && text->spans[0].colour == HAMLET_NO_COLOUR &&
        !text->spans[0].bold) {
        return;
    }
    for (const HamletSpan *span = text->spans; span < text->spans + text->span_count; span++) {
        json_t *part = json_object();
        object_put(part, "text", json_stringn(text->text + span->start, (size_t)span->size));
        set_colour(part, span->colour);
        set_flag(part, "bold", span->bold);
        append(object, spans_key, part);
    }
}

static json_t *lines_json(const HamletClient *client, const HamletPanel *panel, int32_t widget) {
    json_t *lines = json_array();
    HamletText line;
    for (int32_t i = 0; hamlet_widget_line(client, panel->id, widget, i, &line); i++) {
        list_add(lines, json_string(line.text));
    }
    return lines;
}

static void set_item(json_t *object, const HamletClient *client, const HamletWidget *widget) {
    object_put(object, "item", json_string(hamlet_item_name(client, widget->item)));
    object_put(object, "count", json_integer(widget->value));
}

static json_t *field_json(const HamletClient *client, const HamletPanel *form, int32_t number,
                          const HamletWidget *field) {
    static const char *const types[] = {"label", "text", "number", "toggle", "choice", "item"};
    json_t *object = json_object();
    HamletText typed;
    object_put(object, "type", json_string(types[field->kind]));
    json_set_text(object, field->kind == HAMLET_LABEL ? "text" : "label", "spans", &field->text);
    if (field->kind == HAMLET_INPUT) {
        hamlet_widget_line(client, form->id, number, 0, &typed);
        object_put(object, "value", json_string(typed.text));
        object_put(object, "max_length", json_integer(field->max));
        set_flag(object, "hidden", field->hidden);
    } else if (field->kind == HAMLET_NUMBER) {
        object_put(object, "value", json_integer(field->value));
        object_put(object, "min", json_integer(field->min));
        object_put(object, "max", json_integer(field->max));
    } else if (field->kind == HAMLET_TOGGLE) {
        object_put(object, "value", json_boolean(field->value));
    } else if (field->kind == HAMLET_CHOICE) {
        object_put(object, "value", json_integer(field->value + 1));
        object_put(object, "choices", lines_json(client, form, number));
    } else if (field->kind == HAMLET_ITEM) {
        set_item(object, client, field);
    }
    return object;
}

static json_t *entry_json(const HamletClient *client, const HamletPanel *menu, int32_t number,
                          const HamletWidget *entry) {
    json_t *object = json_object();
    object_put(object, "slot", json_integer(number + 1));
    set_item(object, client, entry);
    json_set_text(object, "name", "spans", &entry->text);
    object_put(object, "lines", lines_json(client, menu, number));
    set_flag(object, "disabled", entry->disabled);
    return object;
}

json_t *form_json(const HamletClient *client, const HamletPanel *form) {
    json_t *object = memory_checked(
        form->columns
            ? json_pack("{s:s,s:i,s:[]}", "kind", "menu", "columns", form->columns, "entries")
            : json_pack("{s:s,s:[],s:[]}", "kind", "form", "fields", "buttons"));
    json_set_text(object, "title", "spans", &form->title);
    HamletWidget widget;
    for (int32_t i = 0; hamlet_widget(client, form->id, i, &widget); i++) {
        if (form->columns) {
            if (widget.item) {
                append(object, "entries", entry_json(client, form, i, &widget));
            }
        } else if (widget.kind == HAMLET_BUTTON) {
            json_t *button = json_object();
            json_set_text(button, "label", "spans", &widget.text);
            set_flag(button, "disabled", widget.disabled);
            append(object, "buttons", button);
        } else if (widget.kind <= HAMLET_ITEM) {
            append(object, "fields", field_json(client, form, i, &widget));
        }
    }
    return object;
}

json_t *hud_element_json(const HamletClient *client, const HamletPanel *element) {
    static const char *const anchors[] = {"top_left",    "top",    "top_right",
                                          "left",        "center", "right",
                                          "bottom_left", "bottom", "bottom_right"};
    json_t *object = json_object();
    object_put(object, "anchor", json_string(anchors[element->anchor]));
    json_set_text(object, "title", "spans", &element->title);
    HamletWidget widget;
    HamletText value;
    for (int32_t i = 0; hamlet_widget(client, element->id, i, &widget); i++) {
        if (widget.kind == HAMLET_LABEL) {
            append(object, "lines", json_string(widget.text.text));
        } else if (widget.kind == HAMLET_ITEM) {
            set_item(object, client, &widget);
            object_put(object, "text", json_string(widget.text.text));
        } else if (widget.kind == HAMLET_ROW) {
            hamlet_widget_line(client, element->id, i, 0, &value);
            append(object, "rows",
                   json_pack("{s:s,s:s}", "label", widget.text.text, "value", value.text));
        } else if (widget.kind == HAMLET_BAR) {
            json_t *bar = json_pack("{s:s,s:i,s:i}", "label", widget.text.text, "value",
                                    widget.value, "max", widget.max);
            set_colour(bar, widget.colour);
            object_put(object, "bar", bar);
        }
    }
    return object;
}

json_t *title_json(const HamletTitle *title) {
    json_t *object = json_object();
    json_set_text(object, "text", "spans", &title->text);
    json_set_text(object, "subtitle", "subtitle_spans", &title->subtitle);
    int32_t ticks_left = (title->total_ms - title->shown_ms + HAMLET_STEP_MS - 1) / HAMLET_STEP_MS;
    object_put(object, "seconds", json_real(ticks_left * HAMLET_STEP_MS / 1000.0));
    return object;
}
