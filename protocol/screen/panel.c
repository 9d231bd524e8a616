#include "protocol/screen/panel.h"

enum { FIXED_BYTES = 21 };

void widget_encode(const Widget *widget, Buffer *out) {
    buffer_number(out, FIXED_BYTES + widget->texts.size, 2);
    buffer_number(out, (uint64_t)widget->kind, 1);
    buffer_number(out, (uint64_t)widget->flags, 1);
    buffer_number(out, (uint64_t)widget->item, 2);
    const int32_t numbers[] = {widget->colour, widget->value, widget->min, widget->max};
    for (int i = 0; i < 4; i++) {
        buffer_number(out, (uint32_t)numbers[i], 4);
    }
    buffer_number(out, (uint64_t)widget->text_count, 1);
    buffer_append(out, widget->texts.data, widget->texts.size);
}

/* So that whoever draws it need check nothing. */
static bool has_sound_numbers(const Widget *widget) {
    bool is_in_range = widget->value >= widget->min && widget->value <= widget->max;
    switch (widget->kind) {
    case WIDGET_INPUT:
        return widget->max >= 1 && widget->max <= INPUT_LENGTH_MAX;
    case WIDGET_NUMBER:
        return is_in_range;
    case WIDGET_TOGGLE:
        return is_in_range && widget->min == 0 && widget->max == 1;
    case WIDGET_CHOICE:
        return is_in_range && widget->min == 0 && widget->max == widget->text_count - 2;
    case WIDGET_BAR:
        return is_in_range && widget->min == 0 && widget->max > 0;
    default:
        return true;
    }
}

static bool widget_decode(Bytes record, size_t item_count, Widget *widget) {
    Reader reader = {record};
    widget->kind = (int)read_number(&reader, 1);
    widget->flags = (int)read_number(&reader, 1);
    widget->item = (int)read_number(&reader, 2);
    int32_t *const numbers[] = {&widget->colour, &widget->value, &widget->min, &widget->max};
    for (int i = 0; i < 4; i++) {
        *numbers[i] = (int32_t)(uint32_t)read_number(&reader, 4);
    }
    widget->text_count = (int)read_at_most(&reader, 1, 1 + WIDGET_LINES_MAX);
    widget->texts = reader.rest;
    for (int i = 0; i < widget->text_count; i++) {
        RichText unused;
        rich_text_decode(&reader, widget->kind == WIDGET_LABEL && i == 0, &unused);
    }
    return !reader.failed && widget->text_count >= 1 && (size_t)widget->item < item_count &&
           widget->colour >= NO_COLOUR && widget->colour <= 0xFFFFFF && has_sound_numbers(widget);
}

bool panel_decode(Bytes bytes, size_t item_count, int columns, Panel *panel) {
    Reader reader = {bytes};
    int most = columns ? columns * MENU_ROWS_MAX : WIDGETS_MAX;
    rich_text_decode(&reader, false, &panel->title);
    for (panel->count = 0; !reader.failed && reader.rest.size; panel->count++) {
        Bytes record = read_bytes(&reader, read_number(&reader, 2));
        if (panel->count == most ||
            !widget_decode(record, item_count, &panel->widgets[panel->count])) {
            return false;
        }
    }
    return !reader.failed;
}

void widget_text(const Widget *widget, int number, RichText *text) {
    Reader reader = {widget->texts};
    for (int i = 0; i < number; i++) {
        read_bytes(&reader, read_number(&reader, 2));
        read_bytes(&reader, read_number(&reader, 1) * SPAN_BYTES);
    }
    rich_text_decode(&reader, true, text);
}
