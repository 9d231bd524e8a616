/* A proportional pixel font for ASCII. A glyph's number is its character's. */
#pragma once

#include <stdbool.h>

enum { GLYPH_FIRST = 32, GLYPH_UNKNOWN = 127, GLYPH_HEIGHT = 8 };

/* Takes one UTF-8 character off a text that is not empty. */
int glyph_next(const char **text);
int glyph_width(int glyph);
bool glyph_has_pixel(int glyph, int x, int y);
