#include "client/play/ui/widgets.h"

Session *ui_session(const Ui *ui) {
    return &ui->game->player.session;
}

int ui_box_index(const Ui *ui, const TextBox *box) {
    int index = ui->box_count - 1;
    while (index >= 0 && ui->boxes[index] != box) {
        index--;
    }
    return index;
}

/* For fingers on an upright screen, whatever can does with less width, and so is drawn larger. */
static bool fits_narrow(Screen screen, int width, int height) {
    bool has_card = screen == SCREEN_CRAFTING || screen == SCREEN_WINDOW ||
                    screen == SCREEN_TRADING || screen == SCREEN_FORM;
    return has_card ? 2 * height >= 3 * width
                    : screen == SCREEN_NONE || screen == SCREEN_CHAT || screen == SCREEN_MENU ||
                          screen == SCREEN_SIGN;
}

void ui_begin(Ui *ui, int width_pixels, int height_pixels) {
    ui->canvas.quarters_smaller = ui->settings->interface_size;
    ui->canvas.is_narrow =
        ui->game ? ui->gesture.by_touch && fits_narrow(ui->screen, width_pixels, height_pixels)
                 : system_is_page && ui->screen == SCREEN_NONE;
    canvas_begin(&ui->canvas, width_pixels, height_pixels);
    if (ui_box_index(ui, ui->focus) < 0 ||
        (ui->gesture.click && ui->focus_area.width && !ui_hovers(ui, ui->focus_area))) {
        ui->focus = NULL;
    }
    ui->box_count = 0;
    ui->focus_area = (Rect){0};
}

int ui_height_for_typing(const Ui *ui) {
    return ui->gesture.by_touch ? ui->canvas.height * 2 / 5 : ui->canvas.height;
}

void ui_open(Ui *ui, Screen screen) {
    if (ui->game) {
        Player *player = &ui->game->player;
        if (ui->screen == SCREEN_WINDOW || ui->screen == SCREEN_TRADING) {
            hamlet_close_window(player->session.client);
        }
        suggestions_reset(&ui->game->suggestions);
        player->body.held = 0;
        player->hands.attacking = player->hands.using = false;
    }
    ui->screen = screen;
    if (ui->gesture.by_touch) { /* or the last tap would hover there */
        ui->pointer_x = ui->pointer_y = NOWHERE;
    }
    ui->carried_count = ui->scroll = ui->recalled = ui->chosen_trade = 0;
    ui->recipes_in_front = 0;
    ui->chosen_recipe[0] = '\0';
    ui->listing_players = false;
    ui->rebinding = ACTION_NONE;
    ui->remark = (Line){0};
    ui->box = (TextBox){0};
    ui->composed[0] = '\0';
    ui->focus = ui->boxes[0] = screen == SCREEN_CHAT || screen == SCREEN_SIGN ? &ui->box : NULL;
    ui->box_count = ui->focus != NULL;
    ui->focus_area = (Rect){0};
}

static bool has_pointer(const Ui *ui, Rect rect) {
    int x = ui->pointer_x / ui->canvas.scale - rect.x,
        y = ui->pointer_y / ui->canvas.scale - rect.y;
    return x >= 0 && x < rect.width && y >= 0 && y < rect.height;
}

bool ui_hovers(const Ui *ui, Rect rect) {
    return has_pointer(ui, rect) && (!ui->canvas.clip.width || has_pointer(ui, ui->canvas.clip));
}

Click ui_take_click(Ui *ui, Rect rect) {
    Click click = ui_hovers(ui, rect) ? ui->gesture.click : CLICK_NONE;
    ui->gesture.click = click ? CLICK_NONE : ui->gesture.click;
    return click;
}

Colour colour_of_tone(Tone tone) {
    static const Colour colours[] = {
        [TONE_PLAIN] = WHITE, [TONE_SERVER] = GOLD, [TONE_GOOD] = GOOD, [TONE_BAD] = BAD};
    return colours[tone];
}

void ui_dim(Ui *ui) {
    canvas_fill(&ui->canvas, (Rect){0, 0, ui->canvas.width + 1, ui->canvas.height + 1}, 0x0C0C10A0);
}

static void draw_raised(Canvas *canvas, Rect rect, Colour face, Colour lit, Colour rim) {
    canvas_fill(canvas, rect, face);
    canvas_frame(canvas, rect, rim, rim);
    canvas_frame(canvas, (Rect){rect.x + 1, rect.y + 1, rect.width - 2, rect.height - 2}, lit,
                 colour_times(face, 0x909090FF));
}

void ui_paper(Ui *ui, Rect rect) {
    draw_raised(&ui->canvas, rect, PAPER, 0xF6F2EAFF, 0x14120EFF);
}

Rect ui_panel(Ui *ui, int width, int height, const char *title) {
    Canvas *canvas = &ui->canvas;
    enum { UNDER_BUTTONS = 34 };
    int room =
        ui->screen == SCREEN_SIGN ? MAX_OF(ui_height_for_typing(ui), height) : canvas->height;
    Rect panel = {(canvas->width - width) / 2, (room - height) / 2, width, height};
    if (canvas->width < CANVAS_WIDTH_MIN) { /* which leaves room for a card, or the keyboard */
        panel.y = MIN_OF(UNDER_BUTTONS, canvas->height - height);
    }
    ui_dim(ui);
    ui_paper(ui, panel);
    canvas_text(canvas, panel.x + PANEL_MARGIN + 1, panel.y + 6, INK, title);
    return panel;
}

void ui_hollow(Ui *ui, Rect rect) {
    canvas_fill(&ui->canvas, rect, HOLLOW);
    canvas_frame(&ui->canvas, rect, 0x45413AFF, 0xF6F2EAFF);
}

bool ui_button(Ui *ui, Rect rect, const char *label, bool chosen) {
    bool hovered = ui_hovers(ui, rect) && !ui->gesture.by_touch;
    draw_raised(&ui->canvas, rect, chosen ? 0x4C7A3EFF : 0x726E66FF,
                chosen ? 0x7FB06EFF : 0xA8A49AFF, hovered ? WHITE : 0x14120EFF);
    canvas_text_centred(&ui->canvas, rect.x + rect.width / 2, rect.y + (rect.height - 7) / 2, WHITE,
                        label);
    Click click = ui_take_click(ui, rect);
    return click == CLICK_LEFT || (click && ui->gesture.by_touch); /* a slow tap is one too */
}

void ui_stack(Ui *ui, int x, int y, HamletStack stack, Colour tint) {
    Canvas *canvas = &ui->canvas;
    HamletItem about;
    canvas_icon(canvas, x, y, models_item(canvas->models, stack.item), tint);
    if (hamlet_item(ui_session(ui)->client, stack.item, &about) && about.uses && stack.wear) {
        int left = MAX_OF(about.uses - stack.wear, 0) * 255 / about.uses;
        canvas_fill(canvas, (Rect){x + 2, y + 13, 13, 2}, 0x000000FF);
        canvas_fill(canvas, (Rect){x + 2, y + 13, 1 + left * 12 / 255, 1},
                    (Colour)(255 - left) << 24 | (Colour)left << 16 | 0xFF);
    }
    if (stack.count > 1) {
        char count[16];
        text_print(count, sizeof count, "%d", stack.count);
        canvas_text(canvas, x + ICON_EDGE + 1 - text_width(count), y + 9, tint, count);
    }
}

bool ui_slot(Ui *ui, Rect rect, HamletStack stack, Colour tint) {
    bool hovered = ui_hovers(ui, rect);
    ui_hollow(ui, rect);
    if (hovered) {
        canvas_fill(&ui->canvas, (Rect){rect.x + 1, rect.y + 1, ICON_EDGE, ICON_EDGE}, 0xFFFFFF70);
    }
    ui_stack(ui, rect.x + 1, rect.y + 1, stack, tint);
    return hovered;
}

Rect slot_in_grid(int x, int y, int columns, int index) {
    return (Rect){x + index % columns * SLOT_EDGE, y + index / columns * SLOT_EDGE, SLOT_EDGE,
                  SLOT_EDGE};
}

int ui_scroll(Ui *ui, Rect bar, int count, int columns) {
    int shown = bar.height / SLOT_EDGE, rows = MAX_OF((count + columns - 1) / columns, shown);
    if (ui_take_click(ui, bar)) {
        ui->scroll = (ui->pointer_y / ui->canvas.scale - bar.y) * rows / bar.height - shown / 2;
    }
    ui->scroll = CLAMP(ui->scroll - ui->gesture.wheel, 0, rows - shown);
    if (rows > shown) {
        canvas_fill(&ui->canvas, bar, HOLLOW);
        canvas_fill(&ui->canvas,
                    (Rect){bar.x, bar.y + bar.height * ui->scroll / rows, bar.width,
                           MAX_OF(bar.height * shown / rows, 2)},
                    INK);
    }
    return ui->scroll * columns;
}
