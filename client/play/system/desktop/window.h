#pragma once

#include <SDL.h>

#include "client/play/system/system.h"

/* NULL until system_open. */
SDL_Window *desktop_window(void);
void desktop_set_icon(SDL_Window *window);
