/* The menu that Esc opens in a world. */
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
    ui->wants_to_leave |=
        button(ui, x, top + 4 * BUTTON_PITCH + 6, ui->leaving_quits ? "Quit" : "Leave");
}
