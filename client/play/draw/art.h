/* The client's own pictures. They are tiles like the server's, with negative numbers. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "client/play/system/font.h"

enum {
    ART_PLAIN,
    ART_CLOTH,
    ART_FACE,
    ART_HEAD_SIDE,
    ART_HAIR,
    ART_FLAME,
    ART_ARROW,
    ART_CRACKS, /* the first of CRACK_STAGES; glyphs follow, at their own numbers */
    CRACK_STAGES = 8,
    ART_COUNT = 128,
};

/* 0xRRGGBBAA */
typedef uint32_t Colour;

#define WHITE 0xFFFFFFFFU

static inline int art_tile(int art) {
    return -1 - art;
}

Colour art_pixel(int art, int x, int y);

/* A proportional pixel font for ASCII. A glyph's number is its character's. */

enum { GLYPH_FIRST = 32, GLYPH_UNKNOWN = 127, GLYPH_HEIGHT = 8 };

int glyph_width(int glyph);
bool glyph_has_pixel(int glyph, int x, int y);

/* Every other character is a square of finer pixels, a Bitmap. */

/* It shows what textures_put_bitmap was given. */
static inline int bitmap_tile(uint32_t character) {
    return art_tile(ART_COUNT + (int)character);
}
