/* SDL's events, as the game's. */
#include "base/numbers.h"
#include "base/os/whole_file.h"
#include "base/text.h"
#include "client/play/system/desktop/window.h"

static TextCursor text_cursor;

/* SDL measures the window in points, of which a dense screen has fewer than pixels. */
static double pixels_a_point(void) {
    int width;
    SDL_GetWindowSize(desktop_window(), &width, NULL);
    return (double)MAX_OF(system_size().width, 1) / MAX_OF(width, 1);
}

void system_set_cursor(TextCursor cursor) {
    if (cursor.x != text_cursor.x || cursor.y != text_cursor.y) {
        double density = pixels_a_point();
        SDL_SetTextInputRect(&(SDL_Rect){(int)(cursor.x / density), (int)(cursor.y / density), 1,
                                         (int)(cursor.height / density)});
    }
    text_cursor = cursor;
}

static Event text_event(EventType type, const char *text) {
    Event event = {type};
    text_print(event.text, sizeof event.text, "%s", text ? text : "");
    return event;
}

/* A layout without Latin letters goes by the key's place. */
static bool is_letter(SDL_Keysym key, SDL_Keycode letter) {
    return key.sym == letter ||
           (key.sym > '~' && (int)key.scancode == SDL_SCANCODE_A + letter - SDLK_a);
}

static Event key_event(const SDL_KeyboardEvent *from) {
    SDL_Keysym key = from->keysym;
    Event event = {from->state == SDL_PRESSED ? EVENT_KEY_DOWN : EVENT_KEY_UP,
                   key.sym == SDLK_ESCAPE                    ? KEY_ESCAPE
                   : key.scancode == SDL_SCANCODE_KP_ENTER   ? KEY_ENTER
                   : (int)key.scancode < (int)KEY_MOUSE_LEFT ? (Key)key.scancode
                                                             : KEY_NONE,
                   from->repeat, key.mod & KMOD_SHIFT, key.mod & KMOD_CTRL};
    if (event.type != EVENT_KEY_DOWN || !text_cursor.typing) {
        return event;
    }
    if ((event.control && is_letter(key, SDLK_v)) || (event.shift && key.sym == SDLK_INSERT)) {
        char *pasted = SDL_GetClipboardText();
        event = text_event(EVENT_TEXT, pasted);
        SDL_free(pasted);
    } else if (event.control && is_letter(key, SDLK_c)) {
        event.type = EVENT_COPY;
    }
    return event;
}

static Event pointer_event(EventType type, int x, int y) {
    double density = pixels_a_point();
    return (Event){type, .x = (int)(x * density), .y = (int)(y * density),
                   .shift = SDL_GetModState() & KMOD_SHIFT,
                   .control = SDL_GetModState() & KMOD_CTRL};
}

static Event finger_event(const SDL_TouchFingerEvent *from) {
    Size size = system_size();
    return (Event){from->type == SDL_FINGERDOWN ? EVENT_TOUCH_DOWN
                   : from->type == SDL_FINGERUP ? EVENT_TOUCH_UP
                                                : EVENT_TOUCH_MOVE,
                   .x = (int)(from->x * (float)size.width),
                   .y = (int)(from->y * (float)size.height), .finger = (int)from->fingerId};
}

/* One that cannot be read counts as empty. */
static Event file_event(char *path) {
    Event event = {EVENT_FILE};
    Error unused;
    (void)whole_file_read(path, event.text, sizeof event.text, &unused);
    SDL_free(path);
    return event;
}

/* False for one that the game has no use for. */
static bool translate(const SDL_Event *from, Event *event) {
    switch (from->type) {
    case SDL_QUIT:
        *event = (Event){EVENT_QUIT};
        return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        *event = key_event(&from->key);
        return true;
    case SDL_TEXTINPUT:
        *event = text_event(EVENT_TEXT, from->text.text);
        return true;
    case SDL_TEXTEDITING:
        *event = text_event(EVENT_COMPOSING, from->edit.text);
        return true;
    case SDL_MOUSEMOTION:
        *event = pointer_event(EVENT_POINTER, from->motion.x, from->motion.y);
        event->dx = from->motion.xrel;
        event->dy = from->motion.yrel;
        return true;
    case SDL_MOUSEWHEEL:
        *event = (Event){EVENT_WHEEL, .dy = from->wheel.y};
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        *event = pointer_event(from->type == SDL_MOUSEBUTTONUP ? EVENT_KEY_UP : EVENT_KEY_DOWN,
                               from->button.x, from->button.y);
        event->key = (Key)(KEY_MOUSE_LEFT + from->button.button - SDL_BUTTON_LEFT);
        return event->key < KEY_LIMIT;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        *event = finger_event(&from->tfinger);
        return SDL_GetTouchDeviceType(from->tfinger.touchId) == SDL_TOUCH_DEVICE_DIRECT;
    case SDL_DROPFILE:
        *event = file_event(from->drop.file);
        return true;
    case SDL_DROPTEXT:
        SDL_free(from->drop.file);
        return false;
    case SDL_WINDOWEVENT:
        *event = (Event){EVENT_FOCUS_LOST};
        return from->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    default:
        return false;
    }
}

bool system_next_event(Event *event) {
    for (SDL_Event from; SDL_PollEvent(&from);) {
        if (translate(&from, event)) {
            return true;
        }
    }
    return false;
}
