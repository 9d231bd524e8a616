#pragma once

#include <SDL.h>

#include "client/play/system/system.h"

/* NULL until system_open. */
SDL_Window *desktop_window(void);
