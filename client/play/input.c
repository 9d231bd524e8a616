#include "client/play/input.h"

#include "client/play/ui/chat.h"
#include "client/play/ui/screens.h"
#include "client/play/ui/typing.h"
#include "client/play/ui/widgets.h"

/* By their place on the keyboard, whatever its layout. */
static const int32_t buttons[SDL_NUM_SCANCODES] = {
    [SDL_SCANCODE_W] = HAMLET_FORWARD,    [SDL_SCANCODE_S] = HAMLET_BACK,
    [SDL_SCANCODE_A] = HAMLET_LEFT,       [SDL_SCANCODE_D] = HAMLET_RIGHT,
    [SDL_SCANCODE_SPACE] = HAMLET_JUMP,   [SDL_SCANCODE_LCTRL] = HAMLET_SPRINT,
    [SDL_SCANCODE_LSHIFT] = HAMLET_SNEAK,
};

static int digit_of(SDL_Scancode key) {
    return key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9 ? (int)key - SDL_SCANCODE_1 + 1 : 0;
}

static void press_in_world(Input *input, SDL_Keysym key) {
    Ui *ui = input->ui;
    Player *player = &ui->game->player;
    Session *session = &player->session;
    if (buttons[key.scancode]) {
        body_press(&player->body, session, buttons[key.scancode], true);
    } else if (digit_of(key.scancode)) {
        hotbar_select(&player->hotbar, session, digit_of(key.scancode) - 1);
    } else if (key.scancode == SDL_SCANCODE_E) {
        ui_open(ui, session_is_creative(session) ? SCREEN_PICKER : SCREEN_CRAFTING);
    } else if (key.scancode == SDL_SCANCODE_G) {
        ui_open(ui, SCREEN_GUIDE);
    } else if (key.scancode == SDL_SCANCODE_Q) {
        if (hotbar_stack(&player->hotbar, session, player->hotbar.selected).count) {
            hamlet_drop(session->client, player->hotbar.selected, !input->control);
        }
    } else if (key.scancode == SDL_SCANCODE_T || key.sym == SDLK_RETURN) {
        ui_open(ui, SCREEN_CHAT);
        input->skips_text = true;
    } else if (key.sym == SDLK_ESCAPE) {
        ui_open(ui, SCREEN_MENU);
    }
}

static void press_in_text(Input *input, SDL_Keycode key) {
    static const SDL_Keycode keys[] = {
        [EDIT_LEFT] = SDLK_LEFT,           [EDIT_RIGHT] = SDLK_RIGHT,  [EDIT_UP] = SDLK_UP,
        [EDIT_DOWN] = SDLK_DOWN,           [EDIT_HOME] = SDLK_HOME,    [EDIT_END] = SDLK_END,
        [EDIT_BACKSPACE] = SDLK_BACKSPACE, [EDIT_DELETE] = SDLK_DELETE};
    for (size_t edit = 0; edit < COUNT_OF(keys); edit++) {
        if (key == keys[edit]) {
            typing_edit(&input->ui->typed, (Edit)edit);
        }
    }
    /* A layout without Latin letters has no V. */
    bool is_v = key == SDLK_v || (key > '~' && SDL_GetScancodeFromKey(key) == SDL_SCANCODE_V);
    if ((is_v && input->control) || (key == SDLK_INSERT && input->shift)) {
        char *pasted = SDL_GetClipboardText();
        typing_insert(input->ui, pasted ? pasted : "");
        SDL_free(pasted);
    } else if (key == SDLK_c && input->control &&
               SDL_SetClipboardText(input->ui->typed.text) != 0) {
        session_notify(ui_session(input->ui), TONE_BAD, "%s", SDL_GetError());
    }
}

static void press_in_sign(Input *input, SDL_Keycode key) {
    Ui *ui = input->ui;
    bool is_enter = key == SDLK_RETURN || key == SDLK_KP_ENTER;
    if (is_enter && typing_lines(&ui->typed) < HAMLET_SIGN_LINES) {
        typing_insert(ui, "\n");
    } else if (is_enter || key == SDLK_ESCAPE) {
        sign_editor_save(ui);
    } else {
        press_in_text(input, key);
    }
}

static void press_in_chat(Input *input, SDL_Keycode key) {
    Ui *ui = input->ui;
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER) {
        chat_send(ui);
    } else if (key == SDLK_ESCAPE) {
        ui_open(ui, SCREEN_NONE);
    } else if (key == SDLK_UP || key == SDLK_DOWN) {
        chat_recall(ui, key == SDLK_UP ? 1 : -1);
    } else {
        press_in_text(input, key);
    }
}

static void press_on_screen(Ui *ui, SDL_Scancode key) {
    if (key == SDL_SCANCODE_ESCAPE || key == SDL_SCANCODE_E ||
        (key == SDL_SCANCODE_G && ui->screen == SCREEN_GUIDE)) {
        ui_open(ui, SCREEN_NONE);
    } else if (key == SDL_SCANCODE_G) {
        ui_open(ui, SCREEN_GUIDE);
    }
    ui->gesture.wheel = (key == SDL_SCANCODE_UP) - (key == SDL_SCANCODE_DOWN);
    ui->gesture.sideways = (key == SDL_SCANCODE_RIGHT) - (key == SDL_SCANCODE_LEFT);
    ui->gesture.digit = digit_of(key);
    ui->gesture.drop = key == SDL_SCANCODE_Q;
}

/* Returns whether it was one of the keys that work everywhere. */
static bool press_function_key(Input *input, SDL_Keycode key) {
    SDL_Window *window = input->display->window;
    input->ui->hidden ^= key == SDLK_F1;
    input->wants_picture |= key == SDLK_F2;
    input->ui->debugging ^= key == SDLK_F3;
    if (key == SDLK_F11 &&
        SDL_SetWindowFullscreen(window, ~SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN
                                            ? SDL_WINDOW_FULLSCREEN_DESKTOP
                                            : 0) != 0) {
        session_notify(ui_session(input->ui), TONE_BAD, "%s", SDL_GetError());
    }
    return key >= SDLK_F1 && key <= SDLK_F12;
}

static void take_key(Input *input, const SDL_KeyboardEvent *event) {
    Ui *ui = input->ui;
    SDL_Keysym key = event->keysym;
    input->shift = key.mod & KMOD_SHIFT;
    input->control = key.mod & KMOD_CTRL;
    if (event->state == SDL_RELEASED) {
        body_press(&ui->game->player.body, ui_session(ui), buttons[key.scancode], false);
        return;
    }
    if (!event->repeat) {
        input->typing_key = ui_is_typing(ui) ? key.scancode : SDL_SCANCODE_UNKNOWN;
    }
    input->skips_text = event->repeat && key.scancode != input->typing_key;
    if (event->repeat ? !ui_is_typing(ui) : press_function_key(input, key.sym)) {
        return;
    }
    if (!input->playing) {
        ui->wants_to_quit |= key.sym == SDLK_ESCAPE;
        ui->wants_to_rejoin |= key.sym == SDLK_RETURN;
    } else if (ui->screen == SCREEN_NONE) {
        press_in_world(input, key);
    } else if (ui->screen == SCREEN_CHAT) {
        press_in_chat(input, key.sym);
    } else if (ui->screen == SCREEN_SIGN) {
        press_in_sign(input, key.sym);
    } else {
        press_on_screen(ui, key.scancode);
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
}

static void take_mouse_in_world(Input *input, const SDL_Event *event) {
    Player *player = &input->ui->game->player;
    bool down = event->type == SDL_MOUSEBUTTONDOWN;
    if (event->type == SDL_MOUSEMOTION) {
        body_turn(&player->body, event->motion.xrel * input->degrees_per_count,
                  -event->motion.yrel * input->degrees_per_count);
    } else if (event->type == SDL_MOUSEWHEEL) {
        hotbar_select(&player->hotbar, &player->session, player->hotbar.selected - event->wheel.y);
    } else if (event->button.button == SDL_BUTTON_LEFT) {
        hands_attack(player, down);
    } else if (event->button.button == SDL_BUTTON_RIGHT) {
        hands_use(player, down);
    } else if (event->button.button == SDL_BUTTON_MIDDLE && down) {
        hands_pick(player);
    }
}

static void point_at(Input *input, int x, int y) {
    int width, height;
    SDL_GetWindowSize(input->display->window, &width, &height);
    input->ui->pointer_x = x * input->display->width / MAX_OF(width, 1);
    input->ui->pointer_y = y * input->display->height / MAX_OF(height, 1);
}

static void take_mouse_on_screen(Input *input, const SDL_Event *event) {
    Gesture *gesture = &input->ui->gesture;
    if (event->type == SDL_MOUSEMOTION) {
        point_at(input, event->motion.x, event->motion.y);
    } else if (event->type == SDL_MOUSEWHEEL) {
        gesture->wheel = event->wheel.y;
    } else if (event->type == SDL_MOUSEBUTTONDOWN) {
        point_at(input, event->button.x, event->button.y);
        gesture->click = event->button.button == SDL_BUTTON_RIGHT ? CLICK_RIGHT : CLICK_LEFT;
    }
}

static void take_event(Input *input, const SDL_Event *event) {
    bool in_world = input->playing && input->ui->screen == SCREEN_NONE;
    switch (event->type) {
    case SDL_QUIT:
        input->ui->wants_to_quit = true;
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        take_key(input, &event->key);
        break;
    case SDL_TEXTINPUT:
        take_text(input, event->text.text);
        break;
    case SDL_TEXTEDITING:
        text_print(input->ui->composed, sizeof input->ui->composed, "%s", event->edit.text);
        input->skips_text = false;
        break;
    case SDL_MOUSEMOTION:
    case SDL_MOUSEWHEEL:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        (in_world ? take_mouse_in_world : take_mouse_on_screen)(input, event);
        break;
    case SDL_WINDOWEVENT:
        if (in_world && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            ui_open(input->ui, SCREEN_MENU);
        }
        break;
    default:
        break;
    }
}

/* So that an input method shows its choices there. */
static void report_cursor(Input *input) {
    const Ui *ui = input->ui;
    int width;
    SDL_GetWindowSize(input->display->window, &width, NULL);
    int scale = ui->canvas.scale * width, pixels = MAX_OF(input->display->width, 1);
    SDL_Rect cursor = {ui->cursor.x * scale / pixels, ui->cursor.y * scale / pixels, 1,
                       ui->cursor.height * scale / pixels};
    if (!SDL_RectEquals(&cursor, &input->cursor)) {
        input->cursor = cursor;
        SDL_SetTextInputRect(&cursor);
    }
}

void input_take(Input *input) {
    report_cursor(input);
    Gesture *gesture = &input->ui->gesture;
    *gesture = (Gesture){0};
    SDL_Event event;
    while (!(gesture->click || gesture->wheel || gesture->sideways || gesture->digit ||
             gesture->drop) &&
           SDL_PollEvent(&event)) {
        take_event(input, &event);
    }
    gesture->shift = input->shift;
}
