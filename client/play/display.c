#include "client/play/display.h"

#include <epoxy/gl.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#include "client/play/draw/canvas.h"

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

bool display_open(Display *display, int width, int height, Error *error) {
    const Uint32 kind = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !ask_for_context() ||
        !(display->window = SDL_CreateWindow("Hamlet", SDL_WINDOWPOS_CENTERED,
                                             SDL_WINDOWPOS_CENTERED, width, height, kind)) ||
        !(display->context = SDL_GL_CreateContext(display->window))) {
        return FAIL(error, "cannot open a window with OpenGL 3.3: %s", SDL_GetError());
    }
    SDL_SetWindowMinimumSize(display->window, CANVAS_WIDTH_MIN, CANVAS_HEIGHT_MIN);
    (void)SDL_GL_SetSwapInterval(1); /* without it, the frame limit sets the pace */
    return true;
}

void display_close(Display *display) {
#ifdef __SANITIZE_ADDRESS__
    /* Now rather than at the exit, when the drivers are unloaded and what they kept seems lost. */
    __lsan_do_leak_check();
#endif
    if (display->context) {
        SDL_GL_DeleteContext(display->context);
    }
    if (display->window) {
        SDL_DestroyWindow(display->window);
    }
    SDL_Quit();
}

void display_begin_frame(Display *display) {
    SDL_GL_GetDrawableSize(display->window, &display->width, &display->height);
    glViewport(0, 0, display->width, display->height);
    glClearColor(0.09F, 0.1F, 0.11F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void display_set_title(Display *display, const char *title) {
    if (strcmp(SDL_GetWindowTitle(display->window), title) != 0) {
        SDL_SetWindowTitle(display->window, title);
    }
}

void display_hold_mouse(Display *display, bool held) {
    if (held == (bool)SDL_GetRelativeMouseMode()) {
        return;
    }
    /* Where it cannot be held, it still turns the player while it is over the window. */
    if (SDL_SetRelativeMouseMode(held ? SDL_TRUE : SDL_FALSE) == 0 && !held) {
        int width, height;
        SDL_GetWindowSize(display->window, &width, &height);
        SDL_WarpMouseInWindow(display->window, width / 2, height / 2);
    }
}
