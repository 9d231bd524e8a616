/* The screens of settings and of keys. Each change is saved at once. */
#include "client/play/system/system.h"
#include "client/play/ui/screens.h"
#include "client/play/ui/widgets.h"

enum { WIDTH = 396, HEIGHT = 232, INSIDE = WIDTH - 2 * PANEL_MARGIN, BUTTON_HEIGHT = 18 };
enum { ROW_PITCH = 20, LABEL_WIDTH = 130, STEP_WIDTH = 24, KEY_ROWS = 8, KEY_PITCH = 20 };

static const struct {
    uint32_t offset;
    const char *label, *unit;
    int step, bar_max; /* the bar ends there, though a value may go on */
} rows[] = {
    {offsetof(Settings, view), "View distance", " chunks", 1, 32},
    {offsetof(Settings, horizon), "Horizon", " blocks", 512, 8192},
    {offsetof(Settings, fov), "Field of view", " degrees", 5, 110},
    {offsetof(Settings, brightness), "Brightness", "%", 10, 100},
    {offsetof(Settings, interface_size), "Size of the interface"},
    {offsetof(Settings, volume), "Volume", "%", 10, 100},
    {offsetof(Settings, sensitivity), "Sensitivity", "%", 10, 300},
    {offsetof(Settings, invert_mouse), "Invert up and down"},
};

static void remark(Ui *ui, Tone tone, const char *text) {
    ui->remark.tone = tone;
    text_print(ui->remark.text, sizeof ui->remark.text, "%s", text);
}

static void keep(Ui *ui, const Settings *before) {
    Error error;
    if (memcmp(ui->settings, before, offsetof(Settings, problems)) == 0) {
        return;
    }
    if (ui->game && ui->settings->view != before->view) {
        game_set_view(ui->game, ui->settings->view);
    }
    if (ui->game && ui->settings->horizon != before->horizon) {
        game_set_horizon(ui->game, ui->settings->horizon);
    }
    if (!settings_save(ui->settings, before, &error)) {
        error_set(&error, "Not saved: %s", error.message);
        remark(ui, TONE_BAD, error.message);
    }
}

/* The remark, or else `usual`, over a row of buttons. Returns the one that was clicked, or -1. */
static int show_foot(Ui *ui, Rect panel, Tone tone, const char *usual, const char *const *labels,
                     int count) {
    int x = panel.x + PANEL_MARGIN, y = panel.y + HEIGHT - PANEL_MARGIN - BUTTON_HEIGHT;
    bool is_bad = (ui->remark.text[0] ? ui->remark.tone : tone) == TONE_BAD;
    Wrapped wrapped;
    text_wrap(&wrapped, ui->remark.text[0] ? ui->remark.text : usual, INSIDE);
    int lines = MIN_OF(wrapped.count, 2), pitch = (INSIDE + 4) / count, clicked = -1;
    for (int i = 0; i < lines; i++) {
        canvas_text(&ui->canvas, x + 1, y - 2 - (lines - i) * LINE_HEIGHT,
                    is_bad ? 0x7F1810FF : INK, wrapped.lines[i]);
    }
    for (int i = 0; i < count; i++) {
        if (ui_button(ui, (Rect){x + i * pitch, y, pitch - 4, BUTTON_HEIGHT}, labels[i], false)) {
            clicked = i;
        }
    }
    return clicked;
}

static int show_choice(Ui *ui, Rect rect, const char *const *choices, int chosen) {
    int count = 1;
    while (choices[count]) {
        count++;
    }
    for (int i = 0; i < count; i++) {
        int left = (rect.width + 2) * i / count, right = (rect.width + 2) * (i + 1) / count;
        if (ui_button(ui, (Rect){rect.x + left, rect.y, right - left - 2, rect.height},
                      title_of(choices[i]).text, i == chosen)) {
            chosen = i;
        }
    }
    return chosen;
}

static int show_number(Ui *ui, Rect rect, size_t row, const Option *option, int value) {
    int step = rows[row].step, span = rows[row].bar_max - option->min;
    Rect bar = {rect.x + STEP_WIDTH + 2, rect.y, rect.width - 2 * STEP_WIDTH - 4, rect.height};
    char text[64];
    bool is_view = option->offset == offsetof(Settings, view);
    text_print(text, sizeof text, "%d%s", value, is_view && value == 1 ? " chunk" : rows[row].unit);
    int given = !ui->game                                       ? value
                : is_view                                       ? ui->game->view_chunks
                : option->offset == offsetof(Settings, horizon) ? ui->game->horizon_blocks
                                                                : value;
    if (given < value) {
        text_print(text, sizeof text, "%d%s; this server gives %d", value, rows[row].unit, given);
    }
    ui_hollow(ui, bar);
    canvas_fill(&ui->canvas,
                (Rect){bar.x + 1, bar.y + 1,
                       (bar.width - 2) * MIN_OF(value - option->min, span) / span, bar.height - 2},
                0x4C7A3EFF);
    canvas_text_centred(&ui->canvas, bar.x + bar.width / 2, bar.y + 5, WHITE, text);
    if (ui_take_click(ui, bar)) {
        int along = option->min + (ui->pointer_x / ui->canvas.scale - bar.x) * span / bar.width;
        value = (along + step / 2) / step * step;
    }
    if (ui_button(ui, (Rect){rect.x, rect.y, STEP_WIDTH, rect.height}, "-", false)) {
        value = (value - 1) / step * step;
    }
    if (ui_button(ui, (Rect){bar.x + bar.width + 2, rect.y, STEP_WIDTH, rect.height}, "+", false)) {
        value = (value / step + 1) * step;
    }
    return CLAMP(value, option->min, option->max);
}

static void show_setting(Ui *ui, int x, int y, size_t row) {
    static const char *const truths[] = {"no", "yes", NULL};
    const Option *option = kept_settings;
    while (option->offset != rows[row].offset) {
        option++;
    }
    int *value = settings_value(ui->settings, option);
    Rect rect = {x + LABEL_WIDTH, y, INSIDE - LABEL_WIDTH, BUTTON_HEIGHT};
    canvas_text(&ui->canvas, x + 1, y + 5, INK, rows[row].label);
    *value = option->type == OPTION_INTEGER
                 ? show_number(ui, rect, row, option, *value)
                 : show_choice(ui, rect, option->choices ? option->choices : truths, *value);
}

void settings_show(Ui *ui) {
    enum { KEYS, FULL_SCREEN, DEFAULTS, DONE };
    static const char *const labels[] = {"Keys", "Full screen", "Defaults", "Done"};
    Settings before = *ui->settings;
    Rect panel = ui_panel(ui, WIDTH, HEIGHT, "Settings");
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        show_setting(ui, panel.x + PANEL_MARGIN, panel.y + 24 + (int)row * ROW_PITCH, row);
    }
    Error error;
    int clicked = show_foot(ui, panel, TONE_BAD, before.problems, labels, COUNT_OF(labels));
    if (clicked == KEYS) {
        ui_open(ui, SCREEN_KEYS);
    } else if (clicked == FULL_SCREEN && !system_toggle_full_screen(&error)) {
        remark(ui, TONE_BAD, error.message);
    } else if (clicked == DEFAULTS) {
        Settings defaults = settings_defaults(system_is_page);
        memcpy(ui->settings, &defaults, offsetof(Settings, keys));
    } else if (clicked == DONE) {
        ui_open(ui, ui->game ? SCREEN_MENU : SCREEN_NONE);
    }
    keep(ui, &before);
}

static void take_key(Ui *ui, Key key) {
    char text[128] = "";
    Action other = settings_bind(ui->settings, ui->rebinding, key == KEY_DELETE ? KEY_NONE : key);
    if (other) {
        text_print(text, sizeof text, "\"%s\" had %s, and now has %s", action_label(other),
                   key_name(key),
                   ui->settings->keys[other] ? settings_key_name(ui->settings, other) : "no key");
    } else if (!key_name(key)) {
        text_print(text, sizeof text, "That key cannot be used");
    } else if (system_is_page && strstr(key_name(key), "Ctrl")) {
        text_print(text, sizeof text, "Take care: in a browser, Ctrl with W closes the tab");
    }
    remark(ui, TONE_BAD, text);
    ui->rebinding = ACTION_NONE;
}

static void show_key(Ui *ui, int x, int y, Action action) {
    enum { KEY_WIDTH = 88 };
    bool waits = action == ui->rebinding;
    canvas_text(&ui->canvas, x + 1, y + 5, ui->settings->keys[action] ? INK : 0x7F1810FF,
                action_label(action));
    if (ui_button(ui, (Rect){x + INSIDE / 2 - 6 - KEY_WIDTH, y, KEY_WIDTH, BUTTON_HEIGHT},
                  waits ? "Press a key" : settings_key_name(ui->settings, action), waits)) {
        ui->rebinding = action;
        ui->remark = (Line){0};
    }
}

void keys_show(Ui *ui) {
    enum { OTHER_PAGE, DEFAULTS, DONE, ON_A_PAGE = 2 * KEY_ROWS };
    const int pages = (ACTION_MENU - 1 + ON_A_PAGE - 1) / ON_A_PAGE;
    Settings before = *ui->settings;
    if (ui->gesture.key) {
        take_key(ui, ui->gesture.key);
    } else if (ui->gesture.click) { /* a finger's: the mouse's buttons come as keys */
        ui->rebinding = ACTION_NONE;
    }
    ui->scroll = CLAMP(ui->scroll - ui->gesture.wheel + ui->gesture.sideways, 0, pages - 1);
    Rect panel = ui_panel(ui, WIDTH, HEIGHT, "Keys");
    for (int i = 0; i < ON_A_PAGE && 1 + ui->scroll * ON_A_PAGE + i < ACTION_MENU; i++) {
        show_key(ui, panel.x + PANEL_MARGIN + i / KEY_ROWS * (INSIDE / 2 + 6),
                 panel.y + 22 + i % KEY_ROWS * KEY_PITCH, (Action)(1 + ui->scroll * ON_A_PAGE + i));
    }
    const char *labels[] = {ui->scroll + 1 < pages ? "More keys" : "First keys", "Defaults",
                            "Done"};
    int clicked =
        show_foot(ui, panel, TONE_PLAIN,
                  ui->rebinding ? "Press a key or a button. Delete gives it none, and Esc "
                                  "keeps the old one."
                                : "Keys go by their place, and have their US names.",
                  labels, COUNT_OF(labels));
    if (clicked == OTHER_PAGE) {
        ui->scroll = (ui->scroll + 1) % pages;
    } else if (clicked == DEFAULTS) {
        Settings defaults = settings_defaults(system_is_page);
        memcpy(ui->settings->keys, defaults.keys, sizeof defaults.keys);
        ui->remark = (Line){0};
    } else if (clicked == DONE) {
        ui_open(ui, SCREEN_SETTINGS);
    }
    keep(ui, &before);
}
