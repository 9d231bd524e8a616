/* A form: fields, and then buttons. */
#include "server/plugin/screens/layouts.h"

enum { FORM_FIELDS_MAX = 32, BUTTONS_MAX = 16, USUAL_INPUT_LENGTH = 64, NUMBER_MAX = 1000000000 };
_Static_assert(FORM_FIELDS_MAX + BUTTONS_MAX <= WIDGETS_MAX, "a panel has room for them");

static bool read_label(Draft *draft, Keys keys) {
    return draft_key_text(draft, keys, "text");
}

static bool read_input(Draft *draft, Keys keys) {
    Widget *input = &draft->widget;
    RichText value;
    input->max = USUAL_INPUT_LENGTH;
    if (!key_integer(keys, "max_length", 1, INPUT_LENGTH_MAX, &input->max) ||
        !draft_flag(draft, keys, "hidden", WIDGET_HIDDEN) ||
        !key_text(keys, "value", LINE_RULE, &value)) {
        return false;
    }
    return characters_in(bytes_of_text(value.text)) <= (size_t)input->max
               ? draft_key_text(draft, keys, "value")
               : description_refuse(keys.description, "value: it is longer than max_length");
}

static bool read_range(Draft *draft, Keys keys) {
    Widget *number = &draft->widget;
    number->max = NUMBER_MAX;
    if (!key_integer(keys, "min", -NUMBER_MAX, NUMBER_MAX, &number->min) ||
        !key_integer(keys, "max", number->min, NUMBER_MAX, &number->max)) {
        return false;
    }
    number->value = CLAMP(0, number->min, number->max);
    return key_integer(keys, "value", number->min, number->max, &number->value);
}

static bool read_toggle(Draft *draft, Keys keys) {
    bool is_on = false;
    bool is_read = key_bool(keys, "value", &is_on);
    draft->widget.value = is_on;
    draft->widget.max = 1;
    return is_read;
}

static bool read_choice(Draft *draft, Keys keys) {
    if (!key_each(keys, "choices", WIDGET_LINES_MAX, draft_read_text, draft)) {
        return false;
    }
    int32_t count = draft->widget.text_count - 1, chosen = 1;
    bool is_read = count ? key_integer(keys, "value", 1, count, &chosen)
                         : description_refuse(keys.description, "choices: there are none");
    draft->widget.max = count - 1;
    draft->widget.value = chosen - 1;
    return is_read;
}

/* By kind of widget. */
static const char field_types[] = "label, text, number, toggle, choice, item";
static const struct {
    const char *keys;
    bool (*read)(Draft *draft, Keys keys);
} fields[] = {
    {"type, text", read_label},
    {"type, id, label, value, max_length, hidden", read_input},
    {"type, id, label, value, min, max", read_range},
    {"type, id, label, value", read_toggle},
    {"type, id, label, value, choices", read_choice},
    {"type, label, item, count", draft_item},
};
static const char any_fields_keys[] =
    "type, id, label, text, value, max_length, hidden, min, max, choices, item, count";

/* The id under which the answer has its value. */
static bool read_own_id(const Layout *layout, Draft *draft, Keys keys) {
    if (!draft_id(draft, keys)) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(layout->names); i++) {
        if (json_equal(json_array_get(layout->names, i), draft->name)) {
            return description_mistake(keys.description, "id: an earlier field has the same");
        }
    }
    return json_is_string(draft->name) ||
           description_mistake(keys.description, "id: this field needs one, which is a string");
}

static bool read_field(Description *description, int index, int number, void *layout) {
    Draft draft = draft_of(WIDGET_LABEL);
    if (!lua_istable(description->lua, index) || is_list(description->lua, index)) {
        return layout_add(layout, &draft, draft_read_text(description, index, number, &draft));
    }
    Keys keys;
    int kind = -1;
    if (!keys_push(description, index, any_fields_keys, &keys) ||
        !key_choice(keys, "type", field_types, &kind)) {
        return false;
    }
    if (kind < 0) {
        return description_mistake(description, "type: it must be one of %s", field_types);
    }
    draft.widget.kind = kind;
    bool has_value = kind == WIDGET_INPUT || widget_has_number(&draft.widget);
    return layout_add(layout, &draft,
                      keys_push(description, index, fields[kind].keys, &keys) &&
                          (!has_value || read_own_id(layout, &draft, keys)) &&
                          (kind == WIDGET_LABEL || draft_key_text(&draft, keys, "label")) &&
                          fields[kind].read(&draft, keys));
}

/* Without an id, it is known by its label. */
static bool add_button(Layout *layout, Draft *draft, const RichText *label) {
    draft->name = draft->name ? draft->name : memory_checked(json_string(label->text));
    return layout_add(layout, draft, draft_add_text(draft, label));
}

static bool read_button(Description *description, int index, int number, void *layout) {
    (void)number;
    Draft draft = draft_of(WIDGET_BUTTON);
    RichText label;
    Keys keys;
    bool is_read = lua_istable(description->lua, index)
                       ? keys_push(description, index, "id, label, disabled", &keys) &&
                             draft_id(&draft, keys) &&
                             draft_flag(&draft, keys, "disabled", WIDGET_DISABLED) &&
                             (key_is_given(keys, "label") ||
                              description_mistake(description, "label: a button needs one")) &&
                             key_text(keys, "label", LINE_RULE, &label)
                       : read_rich_text(description, index, LINE_RULE, &label);
    return is_read ? add_button(layout, &draft, &label) : layout_add(layout, &draft, false);
}

bool read_form_layout(Description *description, int index, Layout *layout) {
    Keys keys;
    if (!keys_push(description, index, "title, fields, buttons", &keys) ||
        !layout_title(layout, keys) ||
        !key_each(keys, "fields", FORM_FIELDS_MAX, read_field, layout)) {
        return false;
    }
    size_t field_count = json_array_size(layout->names);
    if (!key_each(keys, "buttons", BUTTONS_MAX, read_button, layout)) {
        return false;
    }
    if (json_array_size(layout->names) == field_count) {
        Draft draft = draft_of(WIDGET_BUTTON);
        add_button(layout, &draft, &(RichText){1, {{2, PLAIN_STYLE}}, "OK"});
    }
    return layout_fits(description, layout, FORM_BYTES_MAX);
}
