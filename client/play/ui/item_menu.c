/* A mod's menu: a grid of items. A click chooses one; a tap shows its card, with buttons that do.
 */
#include "client/play/ui/form.h"
#include "client/play/ui/widgets.h"

enum { TITLE_ROOM = 28, UNDER_BUTTONS = 34, CARD_WIDTH = 106, CARD_HEIGHT = 170, NONE = -1 };

static void describe(Ui *ui, int number, const HamletWidget *entry) {
    const HamletClient *client = ui_session(ui)->client;
    HamletText line;
    if (entry->text.text[0]) {
        ui_tip_styled(ui, WHITE, &entry->text);
    } else {
        ui_tip(ui, WHITE, "%s", item_title(client, entry->item).text);
    }
    for (int i = 0; hamlet_widget_line(client, ui->form.panel.id, number, i, &line); i++) {
        ui_tip_styled(ui, FAINT, &line);
    }
}

static bool entry_at(const Ui *ui, int number, HamletWidget *entry) {
    return hamlet_widget(ui_session(ui)->client, ui->form.panel.id, number, entry) &&
           entry->kind == HAMLET_ITEM && entry->item;
}

static void choose(Ui *ui, int number, bool is_secondary) {
    hamlet_click(ui_session(ui)->client, ui->form.panel.serial, number,
                 (is_secondary ? HAMLET_SECONDARY : 0) | (ui->gesture.shift ? HAMLET_SHIFTED : 0));
}

/* To the next entry that way, over any gaps. The first key finds the first. */
static void move_focus(Ui *ui) {
    FormDraft *form = &ui->form;
    const Gesture *gesture = &ui->gesture;
    int step = gesture->tab + gesture->sideways - gesture->upward * form->panel.columns;
    step = step && form->focus == NONE ? 1 : step;
    HamletWidget entry;
    for (int at = form->focus + step; step && at >= 0 && at < form->panel.widget_count;
         at += step) {
        if (entry_at(ui, at, &entry)) {
            form->focus = at;
            ui->pointer_x = ui->pointer_y = NOWHERE;
            return;
        }
    }
}

static void show_entry(Ui *ui, int number, Rect rect) {
    HamletWidget entry;
    if (!entry_at(ui, number, &entry)) {
        canvas_fill(&ui->canvas, rect, 0xB9B4AAFF);
        canvas_frame(&ui->canvas, rect, 0xA8A399FF, PAPER);
        return;
    }
    bool by_touch = ui->gesture.by_touch, has_focus = ui->form.focus == number;
    bool hovered = ui_slot(ui, rect, (HamletStack){entry.item, entry.value},
                           entry.disabled ? 0xB0B0B080 : WHITE);
    if (has_focus) {
        canvas_frame(&ui->canvas, rect, GOLD, GOLD);
    }
    Click click = ui_take_click(ui, rect);
    if (by_touch) {
        ui->form.focus = click ? number : ui->form.focus;
        return;
    }
    if (hovered) {
        describe(ui, number, &entry);
    }
    if (!entry.disabled && (click || (has_focus && (ui->gesture.enter || ui->gesture.space)))) {
        choose(ui, number, click == CLICK_RIGHT);
    }
}

/* Of what a finger or the keyboard has picked. */
static void show_card(Ui *ui, Rect panel) {
    const Canvas *canvas = &ui->canvas;
    HamletWidget entry;
    if (ui->tip_lines || !entry_at(ui, ui->form.focus, &entry)) {
        return;
    }
    Rect card = {panel.x + panel.width + 2, UNDER_BUTTONS, 0, CARD_HEIGHT};
    card.width = MIN_OF(canvas->width - card.x - 2, 3 * CARD_WIDTH / 2);
    if (canvas->width < CANVAS_WIDTH_MIN) {
        card = (Rect){(canvas->width - 2 * CARD_WIDTH) / 2, panel.y + panel.height + 2,
                      2 * CARD_WIDTH};
        card.height = MIN_OF(canvas->height - card.y - 2, CARD_HEIGHT);
    }
    describe(ui, ui->form.focus, &entry);
    bool has_buttons = ui->gesture.by_touch && !entry.disabled;
    int tapped =
        ui_card(ui, card, has_buttons ? "Choose" : NULL, has_buttons ? "Right click" : NULL);
    if (tapped >= 0) {
        choose(ui, ui->form.focus, tapped == 1);
    }
}

void item_menu_show(Ui *ui) {
    const Canvas *canvas = &ui->canvas;
    const HamletPanel *menu = &ui->form.panel;
    int columns = menu->columns, rows = MAX_OF((menu->widget_count + columns - 1) / columns, 1);
    int inside = CLAMP(styled_width(&menu->title) + TITLE_ROOM - PANEL_MARGIN, columns * SLOT_EDGE,
                       SLOTS_WIDTH);
    Rect panel = {.width = inside + 2 * PANEL_MARGIN,
                  .height = TITLE_HEIGHT + rows * SLOT_EDGE + PANEL_MARGIN + 1};
    panel.x = (canvas->width - panel.width) / 2;
    panel.y =
        canvas->width < CANVAS_WIDTH_MIN ? UNDER_BUTTONS : (canvas->height - panel.height) / 2;
    form_show_frame(ui, panel);
    if (ui->screen != SCREEN_FORM) {
        return;
    }
    move_focus(ui);
    int left = panel.x + (panel.width - columns * SLOT_EDGE) / 2;
    for (int i = 0; i < rows * columns; i++) {
        show_entry(ui, i, slot_in_grid(left, panel.y + TITLE_HEIGHT + 1, columns, i));
    }
    show_card(ui, panel);
    ui->form.focus = ui->gesture.click ? NONE : ui->form.focus;
}
