/* When a mod's form or menu comes and goes. It never takes the place of another screen. */
#include "client/play/ui/form.h"
#include "client/play/ui/widgets.h"

/* A form takes input after CALM_MS without any, and in any case after GUARD_MS_MAX. */
enum { CALM_MS = 400, GUARD_MS_MAX = 2000, CLOSE_EDGE = 11 };

static uint64_t digest_text(uint64_t digest, const char *text) {
    for (; *text; text++) {
        digest = mix_bits(digest + (uint8_t)*text);
    }
    return mix_bits(digest + 1);
}

/* Labels are left out, since one may count down while the player types. */
static uint64_t shape_of(const HamletClient *client, const HamletPanel *panel) {
    uint64_t digest = digest_text((uint64_t)panel->columns, panel->title.text);
    HamletWidget widget;
    HamletText line;
    for (int i = 0; !panel->columns && hamlet_widget(client, panel->id, i, &widget); i++) {
        const int32_t numbers[] = {i,          widget.kind, widget.value,
                                   widget.min, widget.max,  widget.hidden};
        if (!field_takes_focus(&widget) || widget.kind == HAMLET_BUTTON) {
            continue;
        }
        for (size_t n = 0; n < COUNT_OF(numbers); n++) {
            digest = mix_bits(digest + (uint64_t)numbers[n]);
        }
        digest = digest_text(digest, widget.text.text);
        for (int n = 0; hamlet_widget_line(client, panel->id, i, n, &line); n++) {
            digest = digest_text(digest, line.text);
        }
    }
    return digest;
}

/* A finger chooses for itself when the keyboard is to come up. */
static void start_draft(Ui *ui, const HamletPanel *panel, uint64_t shape) {
    FormDraft *form = &ui->form;
    *form = (FormDraft){*panel, shape, .focus = -1};
    HamletWidget widget;
    for (int i = 0; !panel->columns && hamlet_widget(ui_session(ui)->client, panel->id, i, &widget);
         i++) {
        field_start(ui, i, &widget);
        if (form->focus < 0 && field_is_typed(&widget) && !ui->gesture.by_touch) {
            form->focus = i;
        }
    }
}

static void raise_guard(Ui *ui, bool is_expected) {
    FormDraft *form = &ui->form;
    form->is_guarded = true;
    form->shown_ms = 0; /* the wait starts once it has been drawn */
    form->is_expected = is_expected;
}

/* The same form again, unanswered, keeps what has been typed. */
static void take_opening(Ui *ui, const HamletPanel *panel) {
    FormDraft *form = &ui->form;
    uint64_t shape = shape_of(ui_session(ui)->client, panel);
    bool is_same = form->panel.opening && shape == form->shape && !form->answered_ms;
    bool is_expected = is_same || form->answered_ms;
    if (!is_same) {
        start_draft(ui, panel, shape);
    }
    raise_guard(ui, is_expected);
}

void form_follow_game(Ui *ui) {
    FormDraft *form = &ui->form;
    HamletPanel panel;
    if (!hamlet_form(ui_session(ui)->client, &panel)) {
        if (ui->screen == SCREEN_FORM) {
            ui_open(ui, SCREEN_NONE);
        }
        if (form->panel.opening) {
            *form = (FormDraft){0};
        }
        return;
    }
    if (panel.opening != form->panel.opening) {
        take_opening(ui, &panel);
    }
    form->panel = panel;
    if (ui->screen == SCREEN_NONE) {
        ui_open(ui, SCREEN_FORM);
        raise_guard(ui, false);
    }
    form->has_waited |= ui->screen != SCREEN_FORM;
}

/* Only a frame lowers it, so input that piled up behind a slow one is still swallowed. */
static void keep_guard(FormDraft *form, uint64_t now_ms) {
    if (!form->shown_ms) {
        form->shown_ms = now_ms;
        form->calm_ms = now_ms + CALM_MS;
    }
    form->is_guarded &= now_ms < MIN_OF(form->calm_ms, form->shown_ms + GUARD_MS_MAX);
    form->has_waited &= form->is_guarded;
}

bool form_swallows(Ui *ui, bool is_text) {
    FormDraft *form = &ui->form;
    if (ui->screen != SCREEN_FORM || !form->is_guarded || (is_text && form->is_expected)) {
        return false;
    }
    form->calm_ms = form->is_expected ? form->calm_ms : system_now_ms() + CALM_MS;
    return true;
}

/* One that has waited may get the second of two presses that were to close the screen before. */
void form_dismiss(Ui *ui) {
    FormDraft *form = &ui->form;
    if (form->has_waited) {
        form->has_waited = false;
        return;
    }
    hamlet_close_form(ui_session(ui)->client);
    *form = (FormDraft){0};
    ui_open(ui, SCREEN_NONE);
}

void form_show_frame(Ui *ui, Rect rect) {
    FormDraft *form = &ui->form;
    Canvas *canvas = &ui->canvas;
    keep_guard(form, system_now_ms());
    ui_paper(ui, rect);
    Rect close = {rect.x + rect.width - CLOSE_EDGE - 4, rect.y + 4, CLOSE_EDGE, CLOSE_EDGE};
    Styled title;
    styled_wrap(&title, &form->panel.title, close.x - rect.x - PANEL_MARGIN - 2, 1);
    styled_draw(canvas, &title, rect.x + PANEL_MARGIN + 1, rect.y + 6,
                (Pen){ON_PAPER, INK, .order = AS_FIRST_LETTER});
    if (title.is_cut && ui_hovers(ui, (Rect){rect.x, rect.y, close.x - rect.x, TITLE_HEIGHT})) {
        ui_tip_styled(ui, WHITE, &form->panel.title);
    }
    if (ui_hovers(ui, close) && !ui->gesture.by_touch) {
        canvas_fill(canvas, close, 0xFFFFFF70);
    }
    for (int i = 3; i < CLOSE_EDGE - 3; i++) {
        canvas_fill(canvas, (Rect){close.x + i, close.y + i, 1, 1}, INK);
        canvas_fill(canvas, (Rect){close.x + CLOSE_EDGE - 1 - i, close.y + i, 1, 1}, INK);
    }
    if (ui_take_click(ui, close)) {
        form_dismiss(ui);
    }
}
