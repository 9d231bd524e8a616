/* The screens that are about the visit itself: waiting, the menu, and why it ended. */
#include <ctype.h>

#include "client/play/ui/screens.h"
#include "client/play/ui/widgets.h"

enum { BUTTON_WIDTH = 150, BUTTON_HEIGHT = 18, BUTTON_PITCH = 21 };

static const char *const controls[][2] = {
    {"W A S D", "Walk"},
    {"Space", "Jump; twice to fly"},
    {"Ctrl, Shift", "Sprint, sneak"},
    {"Left button", "Dig"},
    {"Right button", "Place, open, hammer"},
    {"Middle button", "Pick a block"},
    {"1-9, wheel", "Hotbar"},
    {"E, Q", "Inventory, drop"},
    {"G", "Guide to machines"},
    {"T, /", "Chat, command"},
    {"F1, F2, F3", "Hide, picture, debug"},
};

static bool button(Ui *ui, int x, int y, const char *label) {
    return ui_button(ui, (Rect){x, y, BUTTON_WIDTH, BUTTON_HEIGHT}, label, false);
}

void menu_show(Ui *ui) {
    Canvas *canvas = &ui->canvas;
    int middle = canvas->width / 2, top = canvas->height / 2 - 45, x = middle - BUTTON_WIDTH - 20;
    ui_dim(ui);
    canvas_heading(canvas, middle, top - 42, 3, WHITE, "Hamlet");
    for (int i = 0; i < (int)COUNT_OF(controls); i++) {
        canvas_text(canvas, middle, top + i * LINE_HEIGHT, GOLD, controls[i][0]);
        canvas_text(canvas, middle + 72, top + i * LINE_HEIGHT, WHITE, controls[i][1]);
    }
    if (button(ui, x, top, "Back to the game")) {
        ui_open(ui, SCREEN_NONE);
    }
    if (button(ui, x, top + BUTTON_PITCH, "Guide to machines")) {
        ui_open(ui, SCREEN_GUIDE);
    }
    if (button(ui, x, top + 2 * BUTTON_PITCH, "Settings")) {
        ui_open(ui, SCREEN_SETTINGS);
    }
    ui->wants_to_quit |= button(ui, x, top + 4 * BUTTON_PITCH + 6, "Quit");
}

/* Returns where it ends. */
static int show_words(Ui *ui, const char *heading, const char *text) {
    Canvas *canvas = &ui->canvas;
    Wrapped wrapped;
    text_wrap(&wrapped, text, CANVAS_WIDTH_MIN - 60);
    wrapped.lines[0][0] = (char)(wrapped.count ? toupper((unsigned char)wrapped.lines[0][0]) : 0);
    int y = canvas->height / 2 - 16 - wrapped.count * LINE_HEIGHT / 2;
    canvas_heading(canvas, canvas->width / 2, y - 30, 2, WHITE, heading);
    for (int i = 0; i < wrapped.count; i++, y += LINE_HEIGHT) {
        canvas_text_centred(canvas, canvas->width / 2, y, FAINT, wrapped.lines[i]);
    }
    return y + LINE_HEIGHT;
}

void waiting_show(Ui *ui, const char *address) {
    char text[320];
    text_print(text, sizeof text, ui->game->joined ? "Loading the land of %s" : "Connecting to %s",
               address);
    int y = show_words(ui, "Hamlet", text);
    for (int i = 0; i < 5; i++) {
        canvas_fill(&ui->canvas, (Rect){ui->canvas.width / 2 - 19 + 8 * i, y, 6, 6},
                    ui_session(ui)->now_ms / 150 % 5 == (uint64_t)i ? GOOD : INK);
    }
}

void parting_show(Ui *ui, const char *reason) {
    int y = show_words(ui, ui->game->joined ? "Disconnected" : "Could not join", reason);
    int x = (ui->canvas.width - BUTTON_WIDTH) / 2;
    ui->wants_to_rejoin |= button(ui, x, y, "Try again");
    ui->wants_to_quit |= button(ui, x, y + BUTTON_PITCH, "Quit");
}
