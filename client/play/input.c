#include "client/play/input.h"

#include "client/play/ui/chat.h"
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

static void press_in_chat(Input *input, SDL_Keycode key) {
    Ui *ui = input->ui;
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER) {
        chat_send(ui);
    } else if (key == SDLK_ESCAPE) {
        ui_open(ui, SCREEN_NONE);
    } else if (key == SDLK_BACKSPACE) {
        chat_erase(ui);
    } else if (key == SDLK_UP || key == SDLK_DOWN) {
        chat_recall(ui, key == SDLK_UP ? 1 : -1);
    } else if (key == SDLK_v && input->control) {
        char *pasted = SDL_GetClipboardText();
        chat_type(ui, pasted ? pasted : "");
        SDL_free(pasted);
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
    input->skips_text = false;
    if (event->repeat ? ui->screen != SCREEN_CHAT : press_function_key(input, key.sym)) {
        return;
    }
    if (!input->playing) {
        ui->wants_to_quit |= key.sym == SDLK_ESCAPE;
        ui->wants_to_rejoin |= key.sym == SDLK_RETURN;
    } else if (ui->screen == SCREEN_NONE) {
        press_in_world(input, key);
    } else if (ui->screen == SCREEN_CHAT) {
        press_in_chat(input, key.sym);
    } else {
        press_on_screen(ui, key.scancode);
    }
}

/* A slash is taken as text, since layouts differ in which keys give one. */
static void take_text(Input *input, const char *text) {
    if (input->playing && input->ui->screen == SCREEN_NONE && text[0] == '/') {
        ui_open(input->ui, SCREEN_CHAT);
    }
    if (input->ui->screen == SCREEN_CHAT && !input->skips_text) {
        chat_type(input->ui, text);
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

void input_take(Input *input) {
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
