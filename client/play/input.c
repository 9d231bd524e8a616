#include "client/play/input.h"

#include "client/play/ui/chat.h"
#include "client/play/ui/screens.h"
#include "client/play/ui/typing.h"
#include "client/play/ui/widgets.h"

/* By their place on the keyboard, whatever its layout. */
static const int32_t buttons[KEY_LIMIT] = {
    [KEY_LETTER('W')] = HAMLET_FORWARD, [KEY_LETTER('S')] = HAMLET_BACK,
    [KEY_LETTER('A')] = HAMLET_LEFT,    [KEY_LETTER('D')] = HAMLET_RIGHT,
    [KEY_SPACE] = HAMLET_JUMP,          [KEY_LEFT_CONTROL] = HAMLET_SPRINT,
    [KEY_LEFT_SHIFT] = HAMLET_SNEAK,
};

static int digit_of(Key key) {
    return key >= KEY_1 && key <= KEY_1 + 8 ? (int)key - KEY_1 + 1 : 0;
}

static void press_in_world(Input *input, Key key) {
    Ui *ui = input->ui;
    Player *player = &ui->game->player;
    Session *session = &player->session;
    if (buttons[key]) {
        body_press(&player->body, session, buttons[key], true);
    } else if (digit_of(key)) {
        hotbar_select(&player->hotbar, session, digit_of(key) - 1);
    } else if (key == KEY_LETTER('E')) {
        ui_open(ui, session_is_creative(session) ? SCREEN_PICKER : SCREEN_CRAFTING);
    } else if (key == KEY_LETTER('G')) {
        ui_open(ui, SCREEN_GUIDE);
    } else if (key == KEY_LETTER('Q')) {
        if (hotbar_stack(&player->hotbar, session, player->hotbar.selected).count) {
            hamlet_drop(session->client, player->hotbar.selected, !input->control);
        }
    } else if (key == KEY_LETTER('T') || key == KEY_ENTER) {
        ui_open(ui, SCREEN_CHAT);
        input->skips_text = key != KEY_ENTER;
    } else if (key == KEY_ESCAPE) {
        ui_open(ui, SCREEN_MENU);
    }
}

static void press_in_text(Input *input, Key key) {
    static const Key keys[] = {
        [EDIT_LEFT] = KEY_LEFT,           [EDIT_RIGHT] = KEY_RIGHT,  [EDIT_UP] = KEY_UP,
        [EDIT_DOWN] = KEY_DOWN,           [EDIT_HOME] = KEY_HOME,    [EDIT_END] = KEY_END,
        [EDIT_BACKSPACE] = KEY_BACKSPACE, [EDIT_DELETE] = KEY_DELETE};
    for (size_t edit = 0; edit < COUNT_OF(keys); edit++) {
        if (key == keys[edit]) {
            typing_edit(&input->ui->typed, (Edit)edit);
        }
    }
}

static void press_in_sign(Input *input, Key key) {
    Ui *ui = input->ui;
    bool is_enter = key == KEY_ENTER;
    if (is_enter && typing_lines(&ui->typed) < HAMLET_SIGN_LINES) {
        typing_insert(ui, "\n");
    } else if (is_enter || key == KEY_ESCAPE) {
        sign_editor_save(ui);
    } else {
        press_in_text(input, key);
    }
}

static void press_in_chat(Input *input, Key key) {
    Ui *ui = input->ui;
    if (key == KEY_ENTER) {
        chat_send(ui);
    } else if (key == KEY_ESCAPE) {
        ui_open(ui, SCREEN_NONE);
    } else if (key == KEY_UP || key == KEY_DOWN) {
        chat_recall(ui, key == KEY_UP ? 1 : -1);
    } else {
        press_in_text(input, key);
    }
}

static void press_on_screen(Ui *ui, Key key) {
    if (key == KEY_ESCAPE || key == KEY_LETTER('E') ||
        (key == KEY_LETTER('G') && ui->screen == SCREEN_GUIDE)) {
        ui_open(ui, SCREEN_NONE);
    } else if (key == KEY_LETTER('G')) {
        ui_open(ui, SCREEN_GUIDE);
    }
    ui->gesture.wheel = (key == KEY_UP) - (key == KEY_DOWN);
    ui->gesture.sideways = (key == KEY_RIGHT) - (key == KEY_LEFT);
    ui->gesture.digit = digit_of(key);
    ui->gesture.drop = key == KEY_LETTER('Q');
}

/* Returns whether it was one of the keys that work everywhere. */
static bool press_function_key(Input *input, Key key) {
    Error error;
    input->ui->hidden ^= key == KEY_F(1);
    input->wants_picture |= key == KEY_F(2);
    input->ui->debugging ^= key == KEY_F(3);
    if (key == KEY_F(11) && !system_toggle_full_screen(&error)) {
        session_notify(ui_session(input->ui), TONE_BAD, "%s", error.message);
    }
    return key >= KEY_F(1) && key <= KEY_F(12);
}

static void take_key(Input *input, const Event *event) {
    Ui *ui = input->ui;
    Key key = event->key;
    input->shift = event->shift;
    input->control = event->control;
    if (event->type == EVENT_KEY_UP) {
        body_press(&ui->game->player.body, ui_session(ui), buttons[key], false);
        return;
    }
    if (!event->repeat) {
        input->typing_key = ui_is_typing(ui) ? key : KEY_NONE;
    }
    input->skips_text = event->repeat && key != input->typing_key;
    if (event->repeat ? !ui_is_typing(ui) : press_function_key(input, key)) {
        return;
    }
    if (!input->playing) {
        ui->wants_to_quit |= key == KEY_ESCAPE;
        ui->wants_to_rejoin |= key == KEY_ENTER;
    } else if (ui->screen == SCREEN_NONE) {
        press_in_world(input, key);
    } else if (ui->screen == SCREEN_CHAT) {
        press_in_chat(input, key);
    } else if (ui->screen == SCREEN_SIGN) {
        press_in_sign(input, key);
    } else {
        press_on_screen(ui, key);
    }
}

/* A slash is taken as text, since layouts differ in which keys give one. */
static void take_text(Input *input, const char *text) {
    if (input->playing && input->ui->screen == SCREEN_NONE && text[0] == '/') {
        ui_open(input->ui, SCREEN_CHAT);
    }
    input->ui->composed[0] = '\0';
    if (ui_is_typing(input->ui) && !input->skips_text) {
        typing_insert(input->ui, text);
    }
    input->skips_text = false;
}

static void take_mouse_in_world(Input *input, const Event *event) {
    Player *player = &input->ui->game->player;
    bool down = event->type == EVENT_KEY_DOWN;
    if (event->type == EVENT_POINTER) {
        body_turn(&player->body, event->dx * input->degrees_per_count,
                  -event->dy * input->degrees_per_count);
    } else if (event->type == EVENT_WHEEL) {
        hotbar_select(&player->hotbar, &player->session, player->hotbar.selected - (int)event->dy);
    } else if (event->key == KEY_MOUSE_LEFT) {
        hands_attack(player, down);
    } else if (event->key == KEY_MOUSE_RIGHT) {
        hands_use(player, down);
    } else if (event->key == KEY_MOUSE_MIDDLE && down) {
        hands_pick(player);
    }
}

static void take_mouse_on_screen(Input *input, const Event *event) {
    Ui *ui = input->ui;
    if (event->type == EVENT_WHEEL) {
        ui->gesture.wheel = (int)event->dy;
        return;
    }
    ui->pointer_x = event->x;
    ui->pointer_y = event->y;
    if (event->type == EVENT_KEY_DOWN) {
        ui->gesture.click = event->key == KEY_MOUSE_RIGHT ? CLICK_RIGHT : CLICK_LEFT;
    }
}

static void take_event(Input *input, const Event *event) {
    Ui *ui = input->ui;
    bool in_world = input->playing && ui->screen == SCREEN_NONE;
    Error error;
    if (event->type == EVENT_POINTER || event->type == EVENT_WHEEL ||
        event->key >= KEY_MOUSE_LEFT) {
        (in_world ? take_mouse_in_world : take_mouse_on_screen)(input, event);
    } else if (event->type == EVENT_KEY_DOWN || event->type == EVENT_KEY_UP) {
        take_key(input, event);
    } else if (event->type == EVENT_TEXT) {
        take_text(input, event->text);
    } else if (event->type == EVENT_COMPOSING) {
        text_print(ui->composed, sizeof ui->composed, "%s", event->text);
        input->skips_text = false;
    } else if (event->type == EVENT_COPY && !system_copy(ui->typed.text, &error)) {
        session_notify(ui_session(ui), TONE_BAD, "%s", error.message);
    } else if (event->type == EVENT_FOCUS_LOST && in_world) {
        ui_open(ui, SCREEN_MENU);
    } else if (event->type == EVENT_QUIT) {
        ui->wants_to_quit = true;
    }
}

static void report_cursor(const Ui *ui) {
    int scale = ui->canvas.scale;
    system_set_cursor((TextCursor){ui_is_typing(ui), ui->cursor.x * scale, ui->cursor.y * scale,
                                   ui->cursor.height * scale});
}

void input_take(Input *input) {
    Ui *ui = input->ui;
    Gesture *gesture = &ui->gesture;
    *gesture = (Gesture){0};
    for (Event event; !(gesture->click || gesture->wheel || gesture->sideways || gesture->digit ||
                        gesture->drop) &&
                      system_next_event(&event);) {
        take_event(input, &event);
        report_cursor(ui);
    }
    report_cursor(ui);
    gesture->shift = input->shift;
}
