#include "client/play/input.h"

#include "client/play/ui/chat.h"
#include "client/play/ui/form.h"
#include "client/play/ui/screens.h"
#include "client/play/ui/typing.h"
#include "client/play/ui/widgets.h"

#define DEGREES_A_COUNT 0.0015 /* of the mouse, for each percent of sensitivity */

static const int32_t buttons[ACTION_COUNT] = {
    [ACTION_FORWARD] = HAMLET_FORWARD, [ACTION_BACK] = HAMLET_BACK, [ACTION_LEFT] = HAMLET_LEFT,
    [ACTION_RIGHT] = HAMLET_RIGHT,     [ACTION_JUMP] = HAMLET_JUMP, [ACTION_SPRINT] = HAMLET_SPRINT,
    [ACTION_SNEAK] = HAMLET_SNEAK,
};

static bool is_in_world(const Input *input) {
    return input->playing && input->ui->screen == SCREEN_NONE;
}

static void complain(Ui *ui, const Error *error) {
    if (ui->game) {
        session_notify(ui_session(ui), TONE_BAD, "%s", error->message);
    }
}

/* ---- Actions ---- */

static int digit_of(Action action) {
    return action >= ACTION_SLOT_1 && action <= ACTION_SLOT_9 ? (int)action - ACTION_SLOT_1 + 1 : 0;
}

static void hold(Ui *ui, Action action, bool down) {
    Player *player = &ui->game->player;
    if (buttons[action]) {
        body_press(&player->body, &player->session, buttons[action], down);
    } else if (action == ACTION_DIG) {
        hands_attack(player, down);
    } else if (action == ACTION_USE) {
        hands_use(player, down);
    } else if (action == ACTION_PLAYERS) {
        ui->listing_players = down;
    }
}

static void act_in_world(Input *input, Action action) {
    Ui *ui = input->ui;
    Player *player = &ui->game->player;
    Session *session = &player->session;
    if (digit_of(action)) {
        hotbar_select(&player->hotbar, session, digit_of(action) - 1);
    } else if (action == ACTION_PICK) {
        hands_pick(player);
    } else if (action == ACTION_DROP || action == ACTION_DROP_STACK) {
        if (hotbar_stack(&player->hotbar, session, player->hotbar.selected).count) {
            hamlet_drop(session->client, player->hotbar.selected,
                        action == ACTION_DROP && !input->control);
        }
    } else if (action == ACTION_INVENTORY) {
        ui_open(ui, session_is_creative(session) ? SCREEN_PICKER : SCREEN_CRAFTING);
    } else if (action == ACTION_GUIDE) {
        ui_open(ui, SCREEN_GUIDE);
    } else if (action == ACTION_CHAT) {
        ui_open(ui, SCREEN_CHAT);
    } else if (action == ACTION_MENU) {
        ui_open(ui, SCREEN_MENU);
    } else {
        hold(ui, action, true);
    }
}

static void act_on_screen(Ui *ui, Action action) {
    if (ui->screen == SCREEN_FORM) {
        if (action == ACTION_INVENTORY && ui->form.panel.columns && !form_swallows(ui, false)) {
            form_dismiss(ui);
        }
    } else if (action == ACTION_INVENTORY ||
               (action == ACTION_GUIDE && ui->screen == SCREEN_GUIDE)) {
        ui_open(ui, SCREEN_NONE);
    } else if (action == ACTION_GUIDE) {
        ui_open(ui, SCREEN_GUIDE);
    }
    ui->gesture.digit = digit_of(action);
    ui->gesture.drop = action == ACTION_DROP || action == ACTION_DROP_STACK;
    ui->gesture.shift |= action == ACTION_DROP_STACK;
}

static bool works_everywhere(Action action) {
    return action >= ACTION_HIDE && action < ACTION_MENU;
}

static void act_everywhere(Input *input, Action action) {
    Error error;
    input->ui->hidden ^= action == ACTION_HIDE;
    input->wants_picture |= action == ACTION_PICTURE;
    input->ui->debugging ^= action == ACTION_DEBUG;
    input->ui->showing_chunks ^= action == ACTION_CHUNKS;
    if (action == ACTION_FULL_SCREEN && !system_toggle_full_screen(&error)) {
        complain(input->ui, &error);
    }
}

static void input_leave_screen(Input *input) {
    Ui *ui = input->ui;
    if (ui->screen == SCREEN_NONE) {
        ui->gesture.escape = true;
    } else if (ui->screen == SCREEN_SIGN) {
        sign_editor_save(ui);
    } else if (ui->screen == SCREEN_FORM) {
        form_dismiss(ui);
    } else {
        ui_open(ui, ui->screen == SCREEN_KEYS                   ? SCREEN_SETTINGS
                    : ui->screen == SCREEN_SETTINGS && ui->game ? SCREEN_MENU
                                                                : SCREEN_NONE);
    }
}

static void input_act(Input *input, Action action, bool down) {
    if (!down) {
        if (input->ui->game) {
            hold(input->ui, action, false);
        }
    } else if (works_everywhere(action)) {
        act_everywhere(input, action);
    } else if (is_in_world(input)) {
        act_in_world(input, action);
    } else if (action == ACTION_MENU) {
        input_leave_screen(input);
    } else if (input->playing) {
        act_on_screen(input->ui, action);
    }
}

static void input_look(Input *input, double dx, double dy) {
    const Settings *settings = input->ui->settings;
    double degrees = settings->sensitivity * DEGREES_A_COUNT;
    if (is_in_world(input)) {
        body_turn(&input->ui->game->player.body, dx * degrees,
                  (settings->invert_mouse ? dy : -dy) * degrees);
    }
}

/* ---- Events ---- */

static void press_enter(Input *input) {
    Ui *ui = input->ui;
    if (!input->playing) {
        ui->gesture.enter = true;
    } else if (ui->screen == SCREEN_NONE) {
        ui_open(ui, SCREEN_CHAT);
    } else if (ui->screen == SCREEN_CHAT) {
        chat_send(ui);
    } else if (ui->screen != SCREEN_SIGN) {
        ui_focus(ui, NULL);
    } else if (typed_lines(&ui->box.typed) < ui->box.typed.lines_max) {
        typed_insert(&ui->box.typed, "\n");
    } else {
        sign_editor_save(ui);
    }
}

/* Returns whether the key is one of a form's own. One that is held down presses nothing again. */
static bool press_in_form(Input *input, const Event *event) {
    Gesture *gesture = &input->ui->gesture;
    Key key = event->key;
    gesture->enter = key == KEY_ENTER && !event->repeat;
    gesture->space = key == KEY_SPACE && !event->repeat && !ui_is_typing(input->ui);
    gesture->tab = key == KEY_TAB ? 1 - 2 * input->shift : 0;
    gesture->upward = (key == KEY_UP) - (key == KEY_DOWN);
    input->ui->form.seeks_focus |= ui_is_typing(input->ui) && key < KEY_F1;
    return key == KEY_ENTER || gesture->tab || gesture->upward ||
           ((key == KEY_BACKSPACE || key == KEY_DELETE) && form_swallows(input->ui, true));
}

/* The keys that no setting changes. */
static void press_on_screen(Input *input, Key key) {
    static const Key keys[] = {
        [EDIT_LEFT] = KEY_LEFT,           [EDIT_RIGHT] = KEY_RIGHT,  [EDIT_UP] = KEY_UP,
        [EDIT_DOWN] = KEY_DOWN,           [EDIT_HOME] = KEY_HOME,    [EDIT_END] = KEY_END,
        [EDIT_BACKSPACE] = KEY_BACKSPACE, [EDIT_DELETE] = KEY_DELETE};
    Ui *ui = input->ui;
    int upward = (key == KEY_UP) - (key == KEY_DOWN);
    ui->edited_ms = system_now_ms();
    if (key == KEY_ENTER) {
        press_enter(input);
    } else if (key == KEY_TAB && ui->screen == SCREEN_CHAT) {
        chat_complete(ui, input->shift);
    } else if (key == KEY_TAB) {
        ui_focus_next(ui, input->shift);
    } else if (upward && ui->screen == SCREEN_CHAT) {
        chat_recall(ui, upward);
    } else if (upward && ui->screen != SCREEN_SIGN) {
        ui->gesture.wheel = upward;
    } else if (key == KEY_PAGE_UP || key == KEY_PAGE_DOWN) {
        ui->gesture.wheel = key == KEY_PAGE_UP ? 3 : -3;
    } else if (!ui_is_typing(ui)) {
        ui->gesture.sideways = (key == KEY_RIGHT) - (key == KEY_LEFT);
    } else {
        for (size_t edit = 0; edit < COUNT_OF(keys); edit++) {
            if (key == keys[edit]) {
                typed_edit(&ui->focus->typed, (Edit)edit, input->control);
            }
        }
    }
}

static bool gives_text(Key key) {
    return (key < KEY_F1 || key > KEY_F(12)) && key != KEY_ESCAPE && key < KEY_MOUSE_LEFT;
}

static void press_key(Input *input, const Event *event) {
    Ui *ui = input->ui;
    Key key = event->key;
    Action action = settings_action(ui->settings, key);
    bool was_typing = ui_is_typing(ui);
    if (!event->repeat) {
        input->typing_key = was_typing ? key : KEY_NONE;
    }
    input->skips_text = event->repeat && key != input->typing_key;
    if (input->skips_text) {
        return;
    }
    if (ui->rebinding) {
        ui->gesture.key = key;
    } else if (is_in_world(input)) {
        input_act(input, action || key != KEY_ENTER ? action : ACTION_CHAT, true);
        input->skips_text = action && key != KEY_ENTER && (ui_is_typing(ui) || !event->shift);
    } else if (key >= KEY_MOUSE_LEFT && key <= KEY_MOUSE_RIGHT) {
        ui->gesture.click = key == KEY_MOUSE_RIGHT ? CLICK_RIGHT : CLICK_LEFT;
    } else {
        if (!event->repeat && !(was_typing && gives_text(key))) {
            input_act(input, action, true);
        }
        if (!is_in_world(input) && !(ui->screen == SCREEN_FORM && press_in_form(input, event))) {
            press_on_screen(input, key);
        }
    }
}

/* A slash is taken as text, since layouts differ in which keys give one. */
static void take_text(Input *input, const char *text) {
    Ui *ui = input->ui;
    if (is_in_world(input) && text[0] == '/' && !input->skips_text) {
        ui_open(ui, SCREEN_CHAT);
    }
    ui->composed[0] = '\0';
    if (ui_is_typing(ui) && !input->skips_text && !form_swallows(ui, true)) {
        typed_insert(&ui->focus->typed, text);
        ui->edited_ms = system_now_ms();
    }
    input->skips_text = false;
}

static void take_wheel(Input *input, int notches) {
    Ui *ui = input->ui;
    if (is_in_world(input) && !ui->listing_players) {
        Player *player = &ui->game->player;
        hotbar_select(&player->hotbar, &player->session, player->hotbar.selected - notches);
    } else {
        ui->gesture.wheel = notches;
    }
}

static void follow_fingers(Input *input, Stroke stroke) {
    Ui *ui = input->ui;
    if (stroke.points && !is_in_world(input)) {
        ui->pointer_x = (int)(stroke.x * ui->canvas.scale);
        ui->pointer_y = (int)(stroke.y * ui->canvas.scale);
        ui->gesture.click = stroke.clicks_right ? CLICK_RIGHT
                            : stroke.clicks     ? CLICK_LEFT
                                                : CLICK_NONE;
        ui->gesture.wheel = stroke.wheel;
        if (stroke.wheel) { /* what scrolls under the finger is not pointed at */
            ui->pointer_x = ui->pointer_y = NOWHERE;
        }
    }
    input_look(input, stroke.look[0], stroke.look[1]);
    Pad pad = touch_controls_pad(ui);
    uint64_t held = touch_held(&ui->touch, &pad), changed = held ^ input->held_by_touch;
    input->held_by_touch = held;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if (changed >> action & 1) {
            input_act(input, action, held >> action & 1);
        }
    }
}

static void take_touch(Input *input, const Event *event) {
    Ui *ui = input->ui;
    Pad pad = touch_controls_pad(ui);
    double scale = MAX_OF(ui->canvas.scale, 1);
    ui->gesture.by_touch = true;
    follow_fingers(input, touch_take(&ui->touch, &pad, event->type, event->finger, event->x / scale,
                                     event->y / scale));
}

static void take_event(Input *input, const Event *event) {
    Ui *ui = input->ui;
    Error error;
    bool by_mouse = event->type == EVENT_POINTER || event->key >= KEY_MOUSE_LEFT;
    ui->gesture.by_touch &= !by_mouse;
    if (by_mouse && !is_in_world(input)) {
        ui->pointer_x = event->x;
        ui->pointer_y = event->y;
    }
    if (event->type == EVENT_KEY_DOWN || event->type == EVENT_KEY_UP) {
        input->shift = event->shift;
        input->control = event->control;
    }
    if (event->type == EVENT_KEY_DOWN) {
        press_key(input, event);
    } else if (event->type == EVENT_KEY_UP) {
        input->skips_text = false; /* it gave none */
        input_act(input, settings_action(ui->settings, event->key), false);
    } else if (event->type == EVENT_POINTER) {
        input_look(input, event->dx, event->dy);
    } else if (event->type == EVENT_WHEEL) {
        take_wheel(input, (int)event->dy);
    } else if (event->type >= EVENT_TOUCH_DOWN && event->type <= EVENT_TOUCH_UP) {
        take_touch(input, event);
    } else if (event->type == EVENT_TEXT) {
        take_text(input, event->text);
    } else if (event->type == EVENT_COMPOSING) {
        Typed clean = {.bytes_max = sizeof ui->composed - 1};
        typed_insert(&clean, event->text);
        text_print(ui->composed, sizeof ui->composed, "%s", clean.text);
        input->skips_text = false;
    } else if (event->type == EVENT_COPY && ui->focus && ui->focus->kind != TYPING_SECRET &&
               !system_copy(ui->focus->typed.text, &error)) {
        complain(ui, &error);
    } else if (event->type == EVENT_FILE) {
        ui->gesture.file = memcpy(input->file, event->text, sizeof input->file);
    } else if (event->type == EVENT_FOCUS_LOST && is_in_world(input)) {
        ui_open(ui, SCREEN_MENU);
    } else if (event->type == EVENT_QUIT) {
        ui->wants_to_quit = true;
    }
}

static void report_cursor(const Ui *ui) {
    int scale = ui->canvas.scale;
    system_set_cursor((TextCursor){ui_is_typing(ui), ui->cursor.x * scale, ui->cursor.y * scale,
                                   ui->cursor.height * scale,
                                   ui->focus ? ui->focus->kind : TYPING_WORDS});
}

static bool awaits_answer(const Gesture *gesture) {
    return gesture->click || gesture->wheel || gesture->sideways || gesture->digit ||
           gesture->drop || gesture->enter || gesture->escape || gesture->key || gesture->file ||
           gesture->tab || gesture->upward || gesture->space;
}

/* The next event may be meant for a form that is about to show. */
static bool awaits_form(const Ui *ui) {
    return ui->screen == SCREEN_NONE && ui->form.panel.opening;
}

void input_take(Input *input) {
    Ui *ui = input->ui;
    ui->gesture = (Gesture){.by_touch = ui->gesture.by_touch};
    for (Event event;
         !awaits_answer(&ui->gesture) && !awaits_form(ui) && system_next_event(&event);) {
        take_event(input, &event);
        report_cursor(ui);
    }
    if (!awaits_answer(&ui->gesture)) {
        Pad pad = touch_controls_pad(ui);
        follow_fingers(input, touch_wait(&ui->touch, &pad));
    }
    report_cursor(ui);
    ui->gesture.shift |= input->shift;
}
