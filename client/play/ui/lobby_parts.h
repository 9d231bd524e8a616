/* What the screens outside a world are made of. */
#pragma once

#include "client/play/ui/lobby.h"
#include "client/play/ui/widgets.h"

enum { CONTROL_HEIGHT = 18, GAP = 4 };

/* For text on a panel. */
#define DARK_RED 0x7F1810FFU
#define DARK_GREEN 0x1E5A18FFU
#define PALE_INK 0x58534CFFU

/* A village under the sky, over the whole canvas. */
void backdrop_draw(Canvas *canvas, uint64_t now_ms);

/* The width inside a panel that is `wanted` wide, or as wide as the canvas allows. */
int lobby_room(const Ui *ui, int wanted);
/* Centred from side to side, with that much room inside. Returns the room. */
Rect lobby_panel(Ui *ui, int y, int width, int height);

int paragraph_height(const char *text, int width);
/* As many lines as `rect` holds. Returns their height. */
int paragraph_draw(Ui *ui, Rect rect, Colour colour, const char *text);
/* One line, which ends in dots if it is too long. */
void line_draw(Ui *ui, int x, int y, int width, Colour colour, const char *text);
/* The one of `count` equal parts, side by side. */
Rect part_of(Rect row, int index, int count);

void lobby_say(Lobby *lobby, Tone tone, const char *format, ...) PRINTF_LIKE(3);
void lobby_draw_notice(Ui *ui, const Lobby *lobby, Rect rect);
