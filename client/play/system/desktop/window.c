/* The window, its OpenGL context, and the pace of frames. */
#include "client/play/system/desktop/window.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#include "base/array.h"
#include "base/numbers.h"
#include "base/os/whole_file.h"

enum { FRAME_MIN_MS = 4, IDLE_FRAME_MS = 20 };

const bool system_is_page = false;

static SDL_Window *window;
static SDL_GLContext graphics;

SDL_Window *desktop_window(void) {
    return window;
}

static bool ask_for_context(void) {
    static const int wishes[][2] = {
        {SDL_GL_CONTEXT_MAJOR_VERSION, 3},
        {SDL_GL_CONTEXT_MINOR_VERSION, 3},
        {SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE},
        {SDL_GL_RED_SIZE, 8},
        {SDL_GL_DEPTH_SIZE, 24},
    };
    bool granted = true;
    for (size_t i = 0; i < COUNT_OF(wishes); i++) {
        granted &= SDL_GL_SetAttribute((SDL_GLattr)wishes[i][0], wishes[i][1]) == 0;
    }
    return granted;
}

bool system_open(Size size, Size least, Error *error) {
    const Uint32 kind = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    (void)SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0"); /* or a tap counts twice */
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !ask_for_context() ||
        !(window = SDL_CreateWindow("Hamlet", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                    size.width, size.height, kind)) ||
        !(graphics = SDL_GL_CreateContext(window))) {
        return FAIL(error, "cannot open a window with OpenGL 3.3: %s", SDL_GetError());
    }
    desktop_set_icon(window);
    SDL_SetWindowMinimumSize(window, least.width, least.height);
    (void)SDL_GL_SetSwapInterval(1); /* without it, the frame limit sets the pace */
    return true;
}

void system_close(void) {
#ifdef __SANITIZE_ADDRESS__
    /* Now rather than at the exit, when the drivers are unloaded and what they kept seems lost. */
    __lsan_do_leak_check();
#endif
    if (graphics) {
        SDL_GL_DeleteContext(graphics);
    }
    if (window) {
        SDL_DestroyWindow(window);
    }
    SDL_Quit();
}

void system_run(Pace (*frame)(void *context, bool shown), void *context) {
    for (Pace pace = PACE_FULL; pace != PACE_STOP;) {
        uint64_t started_ms = system_now_ms();
        bool shown = !(SDL_GetWindowFlags(window) & SDL_WINDOW_MINIMIZED);
        pace = frame(context, shown);
        if (shown) {
            SDL_GL_SwapWindow(window);
        }
        uint64_t due_ms = started_ms + (shown && pace == PACE_FULL ? FRAME_MIN_MS : IDLE_FRAME_MS);
        uint64_t now_ms = system_now_ms();
        SDL_Delay(now_ms < due_ms ? (Uint32)(due_ms - now_ms) : 0);
    }
}

uint64_t system_now_ms(void) {
    return SDL_GetTicks64() + 1;
}

Size system_size(void) {
    Size size;
    SDL_GL_GetDrawableSize(window, &size.width, &size.height);
    return size;
}

void system_set_title(const char *title) {
    if (strcmp(SDL_GetWindowTitle(window), title) != 0) {
        SDL_SetWindowTitle(window, title);
    }
}

bool system_toggle_full_screen(Error *error) {
    bool is_full = SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN;
    return SDL_SetWindowFullscreen(window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP) == 0 ||
           FAIL(error, "%s", SDL_GetError());
}

void system_hold_mouse(bool held) {
    if (held == (bool)SDL_GetRelativeMouseMode()) {
        return;
    }
    /* Where it cannot be held, it still turns the player while it is over the window. */
    if (SDL_SetRelativeMouseMode(held ? SDL_TRUE : SDL_FALSE) == 0 && !held) {
        int width, height;
        SDL_GetWindowSize(window, &width, &height);
        SDL_WarpMouseInWindow(window, width / 2, height / 2);
    }
}

bool system_copy(const char *text, Error *error) {
    return SDL_SetClipboardText(text) == 0 || FAIL(error, "%s", SDL_GetError());
}

bool system_offer_file(const char *name, Bytes bytes, Error *error) {
    return whole_file_write(name, bytes, 0600, false, error) == FILE_WRITTEN;
}

bool system_ask_for_file(void) {
    return false;
}
