/* Flat drawing, in units of one of the font's pixels, from the window's top left. */
#pragma once

#include "client/play/draw/models.h"
#include "client/play/draw/text.h"

enum { ICON_EDGE = 16 };
/* A window with fewer pixels than these cuts off the largest panel. */
enum { CANVAS_WIDTH_MIN = 400, CANVAS_HEIGHT_MIN = 240 };

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    Batch *batch;
    Models *models;
    int width, height;
    int height_pixels;
    Rect clip;            /* empty for none */
    int scale;            /* the window's pixels to a unit */
    int quarters_smaller; /* than the largest scale at which every panel fits */
    bool is_narrow;       /* its panels need no more width than CANVAS_HEIGHT_MIN */
} Canvas;

/* Starts a frame in a window of that size. */
void canvas_clear(int width_pixels, int height_pixels);
/* End with batch_flush. */
void canvas_begin(Canvas *canvas, int width_pixels, int height_pixels);

/* Nothing is drawn outside it, until an empty one is given. */
void canvas_clip(Canvas *canvas, Rect clip);

void canvas_fill(Canvas *canvas, Rect rect, Colour colour);
/* Just inside the rectangle: one colour for the top and left, and one for the rest. */
void canvas_frame(Canvas *canvas, Rect rect, Colour lit, Colour shaded);
/* Shows the left `share` of the tile, from 0 to 1. */
void canvas_tile(Canvas *canvas, Rect rect, int tile, float share, Colour tint);
/* Seen from the south-east and above, `edge` units to a block, with its corner 0, 0, 0 at x, y. */
void canvas_model(Canvas *canvas, float x, float y, float edge, const vec3 offset,
                  const Model *model, Colour tint);
/* ICON_EDGE units square. */
void canvas_icon(Canvas *canvas, int x, int y, const Model *model, Colour tint);

/* Light colours get a shadow. */
void canvas_text(Canvas *canvas, int x, int y, Colour colour, const char *text);
void canvas_text_centred(Canvas *canvas, int middle, int y, Colour colour, const char *text);
/* With letters `size` times as large. */
void canvas_heading(Canvas *canvas, int middle, int y, int size, Colour colour, const char *text);
