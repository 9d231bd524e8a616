/* The menu that Esc opens in a world. */
#include "client/play/ui/screens.h"
#include "client/play/ui/widgets.h"

enum { BUTTON_WIDTH = 150, BUTTON_HEIGHT = 18, BUTTON_PITCH = 21 };

/* Each with the keys of a run of actions. */
static const struct {
    const char *label;
    Action first, last;
} controls[] = {
    {"Walk", ACTION_FORWARD, ACTION_RIGHT},
    {"Jump; twice to fly", ACTION_JUMP, ACTION_JUMP},
    {"Sprint", ACTION_SPRINT, ACTION_SPRINT},
    {"Sneak", ACTION_SNEAK, ACTION_SNEAK},
    {"Dig, strike", ACTION_DIG, ACTION_DIG},
    {"Place, use, eat", ACTION_USE, ACTION_USE},
    {"Pick a block", ACTION_PICK, ACTION_PICK},
    {"Drop one, or all", ACTION_DROP, ACTION_DROP_STACK},
    {"Inventory", ACTION_INVENTORY, ACTION_INVENTORY},
    {"Guide to machines", ACTION_GUIDE, ACTION_GUIDE},
    {"Chat", ACTION_CHAT, ACTION_CHAT},
    {"Players", ACTION_PLAYERS, ACTION_PLAYERS},
    {"Hide, picture, debug", ACTION_HIDE, ACTION_DEBUG},
};

static void show_controls(Ui *ui, int x, int y) {
    enum { LABEL_WIDTH = 104 };
    for (size_t i = 0; i < COUNT_OF(controls); i++) {
        char keys[96] = "";
        for (Action action = controls[i].first; action <= controls[i].last; action++) {
            size_t used = strlen(keys);
            text_print(keys + used, sizeof keys - used, "%s%s", used ? ", " : "",
                       settings_key_name(ui->settings, action));
        }
        Wrapped wrapped;
        text_wrap(&wrapped, keys, ui->canvas.width - x - LABEL_WIDTH);
        canvas_text(&ui->canvas, x, y, WHITE, controls[i].label);
        for (int line = 0; line < wrapped.count; line++, y += LINE_HEIGHT) {
            canvas_text(&ui->canvas, x + LABEL_WIDTH, y, GOLD, wrapped.lines[line]);
        }
    }
}

static bool button(Ui *ui, int x, int y, const char *label) {
    return ui_button(ui, (Rect){x, y, BUTTON_WIDTH, BUTTON_HEIGHT}, label, false);
}

void menu_show(Ui *ui) {
    static const struct {
        const char *label;
        Screen screen;
    } ways[] = {{"Back to the game", SCREEN_NONE},
                {"Guide to machines", SCREEN_GUIDE},
                {"Players", SCREEN_PLAYERS},
                {"Settings", SCREEN_SETTINGS}};
    Canvas *canvas = &ui->canvas;
    int middle = canvas->width / 2, y = canvas->height / 2 - 50;
    int x = middle - (ui->gesture.by_touch ? BUTTON_WIDTH / 2 : BUTTON_WIDTH + 26);
    ui_dim(ui);
    canvas_heading(canvas, middle, y - 42, 3, WHITE, "Hamlet");
    if (!ui->gesture.by_touch) {
        show_controls(ui, middle - 8, y);
    }
    for (size_t i = 0; i < COUNT_OF(ways); i++, y += BUTTON_PITCH) {
        if (button(ui, x, y, ways[i].label)) {
            ui_open(ui, ways[i].screen);
        }
    }
    ui->wants_to_leave |= button(ui, x, y + BUTTON_PITCH + 4, ui->leaving_quits ? "Quit" : "Leave");
}
