/* The glyphs that are not built in, from GNU Unifont. */
#pragma once

#include <stdint.h>

enum { BITMAP_EDGE = 16, BITMAP_BASELINE = 14, CHARACTER_LIMIT = 0x20000 };

typedef struct {
    uint16_t rows[BITMAP_EDGE]; /* from the top; bit 0 is on the left */
    int8_t left;                /* in its pixels, from the pen */
    uint8_t advance;
} Bitmap;

typedef enum { BITMAP_ABSENT, BITMAP_FOUND, BITMAP_COMING } BitmapState;

/* For a character below CHARACTER_LIMIT. Ask again for one that is coming. */
BitmapState bitmap_load(uint32_t character, Bitmap *bitmap);

/* A browser fetches the font in pieces, font/N.bin, as it meets their characters. */

enum { FONT_PIECE_CHARACTERS = 1024 };

/* Little-endian. */
typedef struct {
    Bitmap bitmaps[FONT_PIECE_CHARACTERS];
    uint8_t found[FONT_PIECE_CHARACTERS];
} FontPiece;
