/* The window, and its OpenGL context. */
#pragma once

#include <SDL.h>

#include "base/error.h"

typedef struct {
    SDL_Window *window;
    SDL_GLContext context;
    int width, height; /* in pixels */
} Display;

/* Zero it first, and close it after a failure too. */
bool display_open(Display *display, int width, int height, Error *error);
void display_close(Display *display);

/* Takes the window's size, and clears it. */
void display_begin_frame(Display *display);
void display_set_title(Display *display, const char *title);
/* While it is held, the mouse turns the player and has no pointer. */
void display_hold_mouse(Display *display, bool held);
