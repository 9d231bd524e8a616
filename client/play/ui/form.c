/* A mod's form: its widgets, which scroll, over a row of buttons. */
#include "client/play/ui/form.h"

#include "client/play/ui/typing.h"
#include "client/play/ui/widgets.h"

enum { FORM_WIDTH = 220, INSIDE = FORM_WIDTH - 2 * PANEL_MARGIN, SCREEN_MARGIN = 12 };
enum { FOOT_BUTTONS_MAX = 4, BUTTON_GAP = 3, UNDER_BUTTONS = 30, RESEND_MS = 1000, NONE = -1 };

/* The form as it is in this frame. */
typedef struct {
    HamletWidget widgets[HAMLET_WIDGETS_MAX];
    int tops[HAMLET_WIDGETS_MAX + 1]; /* within the body; the last is below it */
    int count, body_count;            /* the rest are the buttons of the foot */
    int foot_height;
    Rect panel, window; /* which shows a part of the body */
} Sheet;

static int foot_button_width(int buttons) {
    return (INSIDE + BUTTON_GAP) / buttons - BUTTON_GAP;
}

/* Buttons that do not fit side by side are a list, and scroll with the rest. */
static int count_foot(const Sheet *sheet) {
    int buttons = 0, widest = 0;
    for (int i = sheet->count - 1; i >= 0 && sheet->widgets[i].kind == HAMLET_BUTTON; i--) {
        widest = MAX_OF(widest, styled_width(&sheet->widgets[i].text));
        buttons++;
    }
    return buttons && buttons <= FOOT_BUTTONS_MAX && widest + 8 <= foot_button_width(buttons)
               ? buttons
               : 0;
}

static void lay_out(Ui *ui, Sheet *sheet) {
    const Canvas *canvas = &ui->canvas;
    sheet->body_count = sheet->count - count_foot(sheet);
    sheet->tops[0] = 2;
    for (int i = 0; i < sheet->body_count; i++) {
        int height = field_height(ui, i, &sheet->widgets[i], INSIDE);
        int gap = sheet->widgets[i].kind == HAMLET_BUTTON ? BUTTON_GAP : FIELD_GAP;
        sheet->tops[i + 1] = sheet->tops[i] + (height ? height + gap : 0);
    }
    int last = sheet->count - 1, body = sheet->tops[sheet->body_count] - BUTTON_GAP + 1;
    sheet->foot_height =
        sheet->body_count <= last ? field_height(ui, last, &sheet->widgets[last], INSIDE) : 0;
    int around = TITLE_HEIGHT + (sheet->foot_height ? sheet->foot_height + 3 : 0) + PANEL_MARGIN;
    bool is_narrow = canvas->width < CANVAS_WIDTH_MIN, is_raised = ui->form.is_raised;
    int top = is_narrow ? UNDER_BUTTONS : is_raised ? 1 : SCREEN_MARGIN;
    int room = (is_raised ? ui_height_for_typing(ui) : canvas->height - SCREEN_MARGIN) - top;
    int shown = MIN_OF(body, MAX_OF(room - around, 2 * SLOT_EDGE));
    sheet->panel = (Rect){(canvas->width - FORM_WIDTH) / 2,
                          top + (is_narrow || is_raised ? 0 : (room - around - shown) / 2),
                          FORM_WIDTH, around + shown};
    sheet->window =
        (Rect){sheet->panel.x + PANEL_MARGIN, sheet->panel.y + TITLE_HEIGHT, INSIDE, shown};
}

static void move_focus(FormDraft *form, const Sheet *sheet, int step) {
    int at = form->focus == NONE && step < 0 ? 0 : form->focus;
    for (int tried = 0; tried < sheet->count; tried++) {
        at = (at + step + sheet->count) % sheet->count;
        if (field_takes_focus(&sheet->widgets[at])) {
            form->focus = at;
            form->seeks_focus = true;
            form->is_unfolded = false;
            return;
        }
    }
}

static void scroll_body(Ui *ui, const Sheet *sheet) {
    FormDraft *form = &ui->form;
    Rect window = sheet->window, bar = {window.x + window.width + 1, window.y, 3, window.height};
    int body = MAX_OF(sheet->tops[sheet->body_count] - BUTTON_GAP + 1, 1), focus = form->focus;
    int32_t kind = focus == NONE ? HAMLET_LABEL : sheet->widgets[focus].kind;
    bool takes_arrows = kind == HAMLET_NUMBER || kind == HAMLET_CHOICE;
    form->scroll -= (ui->gesture.wheel + (takes_arrows ? 0 : ui->gesture.upward)) * SLOT_EDGE;
    if (form->seeks_focus && focus != NONE && focus < sheet->body_count) {
        int bottom = sheet->tops[focus + 1] - BUTTON_GAP + 1 - window.height,
            top = sheet->tops[focus] - 2;
        /* Of one that is too tall, a list shows its start and a box its end. */
        form->scroll = bottom <= top       ? CLAMP(form->scroll, bottom, top)
                       : form->is_unfolded ? top
                                           : bottom;
    }
    form->seeks_focus = false;
    if (ui_take_click(ui, (Rect){bar.x - 1, bar.y, PANEL_MARGIN, bar.height})) {
        form->scroll = (ui->pointer_y / ui->canvas.scale - bar.y) * body / MAX_OF(bar.height, 1) -
                       bar.height / 2;
    }
    form->scroll = CLAMP(form->scroll, 0, MAX_OF(body - window.height, 0));
    if (body > window.height) {
        canvas_fill(&ui->canvas, bar, HOLLOW);
        for (int end = 0; end < 2; end++) { /* a line where the body is cut off */
            bool is_cut = end ? form->scroll < body - window.height : form->scroll > 0;
            canvas_fill(&ui->canvas,
                        (Rect){window.x, end ? window.y + window.height : window.y - 1,
                               window.width, is_cut},
                        HOLLOW);
        }
        int height = MAX_OF(bar.height * bar.height / body, 6);
        bar.y += (bar.height - height) * form->scroll / (body - window.height);
        bar.height = height;
        canvas_fill(&ui->canvas, bar, INK);
    }
}

/* Returns the button that was clicked, or NONE. */
static int show_widgets(Ui *ui, const Sheet *sheet) {
    Rect window = sheet->window;
    int clicked = NONE, buttons = sheet->count - sheet->body_count;
    canvas_clip(&ui->canvas, window);
    for (int i = 0; i < sheet->body_count; i++) {
        Rect rect = {window.x, window.y + sheet->tops[i] - ui->form.scroll, INSIDE,
                     field_height(ui, i, &sheet->widgets[i], INSIDE)};
        bool shows = rect.y < window.y + window.height && rect.y + rect.height > window.y;
        if ((shows || i == ui->form.focus) && field_show(ui, i, &sheet->widgets[i], rect)) {
            clicked = i;
        }
    }
    canvas_clip(&ui->canvas, (Rect){0});
    for (int i = 0; i < buttons; i++) {
        int number = sheet->body_count + i, width = foot_button_width(buttons);
        Rect rect = {window.x + (buttons > 1 ? i * (INSIDE - width) / (buttons - 1) : 0),
                     window.y + window.height + 3, width, sheet->foot_height};
        clicked = field_show(ui, number, &sheet->widgets[number], rect) ? number : clicked;
    }
    return clicked;
}

/* The one that has the focus; or else the first, unless that is disabled. */
static int button_for_enter(const FormDraft *form, const Sheet *sheet) {
    bool is_on_button = form->focus != NONE && sheet->widgets[form->focus].kind == HAMLET_BUTTON;
    for (int i = is_on_button ? form->focus : 0; i < sheet->count; i++) {
        if (sheet->widgets[i].kind == HAMLET_BUTTON) {
            return sheet->widgets[i].disabled ? NONE : i;
        }
    }
    return NONE;
}

static void submit(Ui *ui, const Sheet *sheet, int button) {
    FormDraft *form = &ui->form;
    Session *session = ui_session(ui);
    HamletValue values[HAMLET_WIDGETS_MAX];
    for (int i = 0; i < sheet->count; i++) {
        if (!field_value(ui, i, &sheet->widgets[i], &values[i])) {
            form->focus = i;
            form->seeks_focus = form->shows_faults = true;
            return;
        }
    }
    if (form->answered_ms && session->now_ms - form->answered_ms < RESEND_MS) {
        return;
    }
    if (hamlet_submit(session->client, form->panel.serial, button, values, sheet->count)) {
        form->answered_ms = session->now_ms;
    } else {
        session_notify(session, TONE_BAD, "That is more text than one form can send");
    }
}

static void give_keyboard(Ui *ui, const Sheet *sheet) {
    FormDraft *form = &ui->form;
    bool is_typed = form->focus != NONE && field_is_typed(&sheet->widgets[form->focus]);
    ui_focus(ui, is_typed ? &form->fields[form->focus].box : NULL);
    ui->focus_area = (Rect){0};
}

static void show_sheet(Ui *ui, Sheet *sheet) {
    FormDraft *form = &ui->form;
    if (ui->gesture.tab) {
        move_focus(form, sheet, ui->gesture.tab);
    }
    give_keyboard(ui, sheet);
    lay_out(ui, sheet);
    form_show_frame(ui, sheet->panel);
    if (ui->screen != SCREEN_FORM) {
        return;
    }
    scroll_body(ui, sheet);
    int button = show_widgets(ui, sheet);
    if (ui->gesture.enter && form->is_unfolded) {
        form->is_unfolded = false;
    } else if (button != NONE || ui->gesture.enter) {
        button = button == NONE ? button_for_enter(form, sheet) : button;
        if (button != NONE) {
            submit(ui, sheet, button);
        }
    } else if (ui->gesture.click) { /* on nothing, which puts a phone's keyboard away */
        form->focus = NONE;
        form->is_unfolded = false;
    }
    give_keyboard(ui, sheet);
    /* Only now, since this frame's tap was aimed at the form as it last stood. */
    bool is_raised = ui->gesture.by_touch && ui_is_typing(ui);
    form->seeks_focus |= is_raised != form->is_raised;
    form->is_raised = is_raised;
}

void form_show(Ui *ui) {
    FormDraft *form = &ui->form;
    Gesture *gesture = &ui->gesture;
    if ((gesture->click || gesture->enter || gesture->space || gesture->sideways ||
         gesture->upward) &&
        form_swallows(ui, false)) {
        *gesture = (Gesture){.by_touch = gesture->by_touch};
    }
    if (form->panel.columns) {
        item_menu_show(ui);
        return;
    }
    Sheet *sheet = NEW(Sheet);
    while (sheet->count < HAMLET_WIDGETS_MAX &&
           hamlet_widget(ui_session(ui)->client, form->panel.id, sheet->count,
                         &sheet->widgets[sheet->count])) {
        sheet->count++;
    }
    form->focus = form->focus < sheet->count ? form->focus : NONE;
    show_sheet(ui, sheet);
    free(sheet);
}
