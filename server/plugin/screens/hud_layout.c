/* An element of the HUD: any of an item, lines, a scoreboard's rows and a bar, in that order. */
#include <math.h>

#include "server/plugin/screens/layouts.h"

enum { HUD_LINES_MAX = 16, HUD_ROWS_MAX = 16, BAR_STEPS = 10000 };

static const char anchors[] =
    "top_left, top, top_right, left, center, right, bottom_left, bottom, bottom_right";

static bool read_line(Description *description, int index, int number, void *layout) {
    RichText line;
    Draft draft = draft_of(WIDGET_LABEL);
    (void)number;
    return layout_add(layout, &draft,
                      read_rich_text(description, index, LINE_RULE, &line) &&
                          draft_add_text(&draft, &line));
}

static bool read_row(Description *description, int index, int number, void *layout) {
    Keys keys;
    Draft draft = draft_of(WIDGET_ROW);
    (void)number;
    return layout_add(layout, &draft,
                      keys_push(description, index, "label, value", &keys) &&
                          draft_key_text(&draft, keys, "label") &&
                          draft_key_text(&draft, keys, "value"));
}

/* Whole numbers travel as they are, and others as a share. */
static bool read_fill(Keys keys, Widget *bar) {
    double value = 0, max = 1;
    if (!key_number(keys, "max", 0, INT32_MAX, &max) ||
        !key_number(keys, "value", -INFINITY, INFINITY, &value)) {
        return false;
    }
    value = CLAMP(value, 0, max);
    bool is_whole = value == floor(value) && max == floor(max);
    bar->max = is_whole ? (int32_t)MAX_OF(max, 1) : BAR_STEPS;
    bar->value = (int32_t)(is_whole ? value : round(value / max * BAR_STEPS));
    return true;
}

static bool read_bar(Keys element, Layout *layout) {
    Keys keys;
    Draft draft = draft_of(WIDGET_BAR);
    return layout_add(layout, &draft,
                      keys_push(element.description, key_index(element, "bar"),
                                "value, max, color, label", &keys) &&
                          read_fill(keys, &draft.widget) &&
                          keys_colour(keys, &draft.widget.colour) &&
                          draft_key_text(&draft, keys, "label")) ||
           description_failed_at(element.description, "bar", 0);
}

/* The text stands beside the item, if there is one. */
static bool read_first(Keys keys, Layout *layout) {
    bool has_item = key_is_given(keys, "item") || key_is_given(keys, "count");
    RichText text;
    Draft draft = draft_of(has_item ? WIDGET_ITEM : WIDGET_LABEL);
    return (!has_item && !key_is_given(keys, "text")) ||
           layout_add(layout, &draft,
                      (!has_item || draft_item(&draft, keys)) &&
                          key_text(keys, "text", LINE_RULE, &text) &&
                          draft_add_text(&draft, &text));
}

bool read_hud_layout(Description *description, int index, Layout *layout) {
    Keys keys;
    return keys_push(description, index, "anchor, title, item, count, text, lines, rows, bar",
                     &keys) &&
           key_choice(keys, "anchor", anchors, &layout->anchor) && layout_title(layout, keys) &&
           read_first(keys, layout) && key_each(keys, "lines", HUD_LINES_MAX, read_line, layout) &&
           key_each(keys, "rows", HUD_ROWS_MAX, read_row, layout) &&
           (!key_is_given(keys, "bar") || read_bar(keys, layout)) &&
           layout_fits(description, layout, HUD_PANEL_BYTES_MAX);
}
