/* Text in any script, measured in pixels of the built-in font. It needs the OpenGL context. */
#pragma once

#include "client/play/draw/batch.h"

enum { LINE_HEIGHT = 10, LINE_GLYPHS_MAX = 512, FIRST_RIGHT_TO_LEFT = 0x590 };

typedef struct {
    uint32_t character;
    int x, advance;
    int offset; /* in bytes, of what it stands for in the text */
    bool is_right_to_left;
} PlacedGlyph;

/* From left to right. */
typedef struct {
    PlacedGlyph glyphs[LINE_GLYPHS_MAX];
    int count, width;
} TextLine;

/* How a line is ordered as a whole. Words always run their own way. */
typedef enum { FROM_THE_LEFT, AS_FIRST_LETTER } TextOrder;

/* Takes one UTF-8 character off a text that is not empty. */
uint32_t text_next_character(const char **text);
/* Up to the text's end or first line break. */
void text_lay_out(TextLine *line, const char *text, TextOrder order);
/* Where a cursor stands that is so many bytes into the text. */
int text_cursor_x(const TextLine *line, int offset);
/* With its top left at x, y, and letters `size` times as large. `transform` may be NULL. A light
 * colour gets a shadow. */
void text_draw(Batch *batch, const TextLine *line, float x, float y, float size, mat4 transform,
               Colour colour);
/* One glyph of a line, moved right and down by `shift` of its own pixels. */
void text_draw_glyph(Batch *batch, const PlacedGlyph *glyph, float x, float y, float size,
                     float shift, Colour colour);
int text_width(const char *text);
int text_advance(uint32_t character);

enum { WRAPPED_LINES_MAX = 16, WRAPPED_BYTES_MAX = 255 };

typedef struct {
    char lines[WRAPPED_LINES_MAX][WRAPPED_BYTES_MAX + 1];
    int count;
} Wrapped;

/* Breaks at line breaks, and at spaces where it can. Lines past the limit are left out. */
void text_wrap(Wrapped *wrapped, const char *text, int width);
