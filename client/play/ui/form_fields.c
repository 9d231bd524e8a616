/* The widgets of a form. */
#include "client/play/ui/form.h"
#include "client/play/ui/typing.h"
#include "client/play/ui/widgets.h"

enum { CHECK_EDGE = 11, TEXT_HEIGHT = 7, BUTTON_ROWS_MAX = 3, MARK_ROOM = 14 };
enum { NUMBER_WIDTH = 70, WIDE_RANGE = 1000000000 /* which is not worth saying */ };

#define FAULT 0x7E1410FFU

static const Pen on_paper = {ON_PAPER, INK, .order = AS_FIRST_LETTER};
static const Pen on_button = {ON_BUTTON, WHITE, .order = AS_FIRST_LETTER};

/* One widget in one frame. */
typedef struct {
    Ui *ui;
    int number;
    const HamletWidget *widget;
    Styled label;
    int control; /* the height of a box, which is more for a finger */
    bool has_focus;
} Field;

bool field_is_typed(const HamletWidget *widget) {
    return widget->kind == HAMLET_INPUT || widget->kind == HAMLET_NUMBER;
}

bool field_takes_focus(const HamletWidget *widget) {
    return field_is_typed(widget) || widget->kind == HAMLET_TOGGLE ||
           widget->kind == HAMLET_CHOICE || (widget->kind == HAMLET_BUTTON && !widget->disabled);
}

static HamletText line_of(const Ui *ui, int number, int line) {
    HamletText text;
    bool exists =
        hamlet_widget_line(ui_session(ui)->client, ui->form.panel.id, number, line, &text);
    return exists ? text : (HamletText){0};
}

static void set_number(TextBox *box, int64_t value) {
    char text[24];
    text_print(text, sizeof text, "%lld", (long long)value);
    typed_set(&box->typed, text);
}

void field_start(Ui *ui, int number, const HamletWidget *widget) {
    TextBox *box = &ui->form.fields[number].box;
    ui->form.fields[number].value = widget->value;
    if (widget->kind == HAMLET_INPUT) {
        *box = (TextBox){{.bytes_max = TYPED_CAPACITY, .characters_max = widget->max},
                         .kind = widget->hidden ? TYPING_SECRET : TYPING_WORDS};
        typed_set(&box->typed, line_of(ui, number, 0).text);
    } else if (widget->kind == HAMLET_NUMBER) { /* a keyboard of digits may have no minus */
        *box = (TextBox){{.bytes_max = 12}, .kind = widget->min < 0 ? TYPING_WORDS : TYPING_DIGITS};
        set_number(box, widget->value);
    }
    box->typed.is_selected = field_is_typed(widget);
}

static bool typed_number(const TextBox *box, int64_t min, int64_t max, int64_t *value) {
    Typed typed = box->typed;
    Error unused;
    return text_to_integer(text_trim_line(typed.text), min, max, value, &unused);
}

bool field_value(const Ui *ui, int number, const HamletWidget *widget, HamletValue *value) {
    const TextBox *box = &ui->form.fields[number].box;
    int64_t whole = ui->form.fields[number].value;
    bool is_fit =
        widget->kind != HAMLET_NUMBER || typed_number(box, widget->min, widget->max, &whole);
    *value = (HamletValue){widget->kind == HAMLET_INPUT ? box->typed.text : NULL, (int32_t)whole};
    return is_fit;
}

static int indent_of(const HamletWidget *widget) {
    return widget->kind == HAMLET_ITEM     ? SLOT_EDGE + 4
           : widget->kind == HAMLET_TOGGLE ? CHECK_EDGE + 4
           : widget->kind == HAMLET_BUTTON ? 8
                                           : 0;
}

static void lay_out(Field *field, Ui *ui, int number, const HamletWidget *widget, int width) {
    field->ui = ui;
    field->number = number;
    field->widget = widget;
    field->control = ui->gesture.by_touch ? 18 : TEXT_BOX_HEIGHT + 1;
    field->has_focus = ui->form.focus == number;
    styled_wrap(&field->label, &widget->text, width - indent_of(widget),
                widget->kind == HAMLET_BUTTON ? BUTTON_ROWS_MAX : STYLED_ROWS_MAX);
}

static int list_height(const Field *field) {
    bool is_unfolded =
        field->widget->kind == HAMLET_CHOICE && field->has_focus && field->ui->form.is_unfolded;
    return is_unfolded ? field->widget->line_count * (field->control - 2) : 0;
}

int field_height(Ui *ui, int number, const HamletWidget *widget, int width) {
    Field field;
    lay_out(&field, ui, number, widget, width);
    int text = field.label.count * LINE_HEIGHT;
    switch (widget->kind) {
    case HAMLET_LABEL:
        return MAX_OF(text, LINE_HEIGHT) - 2;
    case HAMLET_INPUT:
    case HAMLET_NUMBER:
    case HAMLET_CHOICE:
        return text + field.control + list_height(&field);
    case HAMLET_TOGGLE:
        return MAX_OF(text, field.control - 2);
    case HAMLET_ITEM:
        return MAX_OF(text, SLOT_EDGE);
    case HAMLET_BUTTON:
        return MAX_OF(text, LINE_HEIGHT) + field.control - TEXT_HEIGHT;
    default:
        return 0;
    }
}

static void take_focus(const Field *field) {
    FormDraft *form = &field->ui->form;
    form->is_unfolded &= field->has_focus;
    form->focus = field->number;
}

static bool is_tapped(Ui *ui, Rect rect) {
    Click click = ui_take_click(ui, rect);
    return click == CLICK_LEFT || (click && ui->gesture.by_touch);
}

static void mark_focus(const Field *field, Rect rect) {
    if (field->has_focus && !field->ui->gesture.by_touch) {
        canvas_frame(&field->ui->canvas, rect, GOLD, GOLD);
    }
}

/* The y at which the rows are in the middle of the rectangle. */
static int middle_y(Rect rect, int rows) {
    return rect.y + (rect.height - (rows - 1) * LINE_HEIGHT - TEXT_HEIGHT) / 2;
}

static void show_box(const Field *field, Rect rect) {
    Ui *ui = field->ui;
    if (ui->gesture.click && ui_hovers(ui, rect)) {
        take_focus(field);
    }
    ui_text_box(ui, rect, &ui->form.fields[field->number].box, "");
}

static void show_number(const Field *field, Rect rect) {
    Ui *ui = field->ui;
    const HamletWidget *widget = field->widget;
    TextBox *box = &ui->form.fields[field->number].box;
    int edge = field->control, width = NUMBER_WIDTH;
    int step = field->has_focus ? ui->gesture.upward : 0;
    step -= ui_button(ui, (Rect){rect.x, rect.y, edge, edge}, "-", false);
    step += ui_button(ui, (Rect){rect.x + edge + width + 2, rect.y, edge, edge}, "+", false);
    int64_t value = widget->value;
    if (step) {
        value =
            typed_number(box, -INT64_MAX / 2, INT64_MAX / 2, &value) ? value + step : widget->value;
        set_number(box, CLAMP(value, widget->min, widget->max));
    }
    Rect middle = {rect.x + edge + 1, rect.y, width, edge};
    show_box(field, middle);
    bool is_wrong = !typed_number(box, widget->min, widget->max, &value) &&
                    (ui->form.shows_faults || !field->has_focus);
    if (is_wrong) {
        canvas_frame(&ui->canvas, middle, BAD, BAD);
    }
    char range[32];
    text_print(range, sizeof range, "%d to %d", widget->min, widget->max);
    int x = middle.x + width + edge + 5;
    if (x + text_width(range) <= rect.x + rect.width && (is_wrong || widget->max < WIDE_RANGE)) {
        canvas_text(&ui->canvas, x, middle_y(rect, 1), is_wrong ? FAULT : 0x58534CFF, range);
    } else if (ui_hovers(ui, middle)) {
        ui_tip(ui, WHITE, "%s", range);
    }
}

static void show_toggle(const Field *field, Rect rect) {
    static const int tick[] = {2, 3, 4, 3, 2, 1, 0};
    Ui *ui = field->ui;
    int32_t *value = &ui->form.fields[field->number].value;
    Rect check = {rect.x, rect.y + (rect.height - CHECK_EDGE) / 2, CHECK_EDGE, CHECK_EDGE};
    if (is_tapped(ui, rect) || (field->has_focus && ui->gesture.space)) {
        *value = !*value;
        take_focus(field);
    }
    canvas_fill(&ui->canvas, check, *value ? 0x4C7A3EFF : 0x14120EFF);
    Colour rim = ui_hovers(ui, rect) && !ui->gesture.by_touch ? WHITE : HOLLOW;
    canvas_frame(&ui->canvas, check, rim, rim);
    for (int i = 0; *value && i < (int)COUNT_OF(tick); i++) {
        canvas_fill(&ui->canvas, (Rect){check.x + 2 + i, check.y + 2 + tick[i], 1, 3}, WHITE);
    }
    mark_focus(field, check);
    styled_draw(&ui->canvas, &field->label, rect.x + indent_of(field->widget),
                middle_y(rect, field->label.count), on_paper);
}

static void draw_option(const Field *field, int line, Rect rect) {
    HamletText text = line_of(field->ui, field->number, line);
    Styled styled;
    styled_wrap(&styled, &text, rect.width - 5 - MARK_ROOM, 1);
    styled_draw(&field->ui->canvas, &styled, rect.x + 5, middle_y(rect, 1), on_button);
    if (styled.is_cut && ui_hovers(field->ui, rect)) {
        ui_tip_styled(field->ui, WHITE, &text);
    }
}

static void show_list(const Field *field, Rect row) {
    Ui *ui = field->ui;
    int32_t *value = &ui->form.fields[field->number].value;
    canvas_fill(&ui->canvas, (Rect){row.x, row.y, row.width, list_height(field)}, 0x2C2A26FF);
    for (int line = 0; line < field->widget->line_count; line++, row.y += row.height) {
        bool hovered = ui_hovers(ui, row) && !ui->gesture.by_touch;
        canvas_fill(&ui->canvas, row, line == *value ? 0x3A5E30FF : hovered ? 0xFFFFFF30 : 0);
        draw_option(field, line, row);
        if (is_tapped(ui, row)) {
            *value = line;
            ui->form.is_unfolded = false;
        }
    }
}

static void show_choice(const Field *field, Rect rect) {
    Ui *ui = field->ui;
    FormDraft *form = &ui->form;
    int32_t *value = &form->fields[field->number].value;
    int step = field->has_focus ? ui->gesture.sideways - ui->gesture.upward : 0;
    *value = CLAMP(*value + step, 0, MAX_OF(field->widget->line_count - 1, 0));
    if (list_height(field)) {
        show_list(field, (Rect){rect.x, rect.y + rect.height, rect.width, rect.height - 2});
    }
    if (ui_button(ui, rect, "", false) || (field->has_focus && ui->gesture.space)) {
        take_focus(field);
        form->is_unfolded = !form->is_unfolded;
        form->seeks_focus = true;
    }
    draw_option(field, *value, rect);
    for (int row = 0; row < 4; row++) {
        canvas_fill(
            &ui->canvas,
            (Rect){rect.x + rect.width - 12 + row, middle_y(rect, 1) + 2 + row, 7 - 2 * row, 1},
            WHITE);
    }
    mark_focus(field, rect);
}

static void show_item(const Field *field, Rect rect) {
    Ui *ui = field->ui;
    const HamletWidget *widget = field->widget;
    Rect slot = {rect.x, rect.y + (rect.height - SLOT_EDGE) / 2, SLOT_EDGE, SLOT_EDGE};
    if (ui_slot(ui, slot, (HamletStack){widget->item, widget->value}, WHITE) && widget->item) {
        ui_tip(ui, WHITE, "%s", item_title(ui_session(ui)->client, widget->item).text);
    }
    styled_draw(&ui->canvas, &field->label, rect.x + indent_of(widget),
                middle_y(rect, field->label.count), on_paper);
}

static bool show_button(const Field *field, Rect rect) {
    Ui *ui = field->ui;
    bool is_disabled = field->widget->disabled, is_clicked = false;
    if (is_disabled) {
        canvas_fill(&ui->canvas, rect, 0xB4AFA5FF);
        canvas_frame(&ui->canvas, rect, HOLLOW, HOLLOW);
    } else {
        is_clicked = ui_button(ui, rect, "", false);
    }
    styled_draw_centred(
        &ui->canvas, &field->label, rect.x + rect.width / 2, middle_y(rect, field->label.count),
        is_disabled ? (Pen){ON_PAPER, INK, 0.4, .order = AS_FIRST_LETTER} : on_button);
    mark_focus(field, rect);
    return is_clicked || (field->has_focus && ui->gesture.space && !is_disabled);
}

bool field_show(Ui *ui, int number, const HamletWidget *widget, Rect rect) {
    Field field;
    lay_out(&field, ui, number, widget, rect.width);
    int32_t kind = widget->kind;
    if (kind == HAMLET_LABEL || kind == HAMLET_CHOICE || field_is_typed(widget)) {
        rect.y += styled_draw(&ui->canvas, &field.label, rect.x + 1, rect.y, on_paper);
        rect.height = field.control;
    }
    static void (*const shows[])(const Field *, Rect) = {[HAMLET_INPUT] = show_box,
                                                         [HAMLET_NUMBER] = show_number,
                                                         [HAMLET_TOGGLE] = show_toggle,
                                                         [HAMLET_CHOICE] = show_choice,
                                                         [HAMLET_ITEM] = show_item};
    if (kind >= 0 && kind < (int)COUNT_OF(shows) && shows[kind]) {
        shows[kind](&field, rect);
    }
    return kind == HAMLET_BUTTON && show_button(&field, rect);
}
