/* Draws textured rectangles, in the order given: all that is not land or sky. */
#pragma once

#include <cglm/cglm.h>

#include "client/play/draw/art.h"
#include "client/play/draw/shader.h"

enum { BATCH_VERTICES = 6 * 4096 };

/* Corners 0, 1, 3, 2 go round it. */
typedef struct {
    vec3 corners[4];
    vec2 uvs[4];
    vec3 normal;
    int tile;
    float shade;
} Panel;

typedef struct {
    vec3 position, uv_tile;
    uint8_t colour[4];
} BatchVertex;

typedef struct {
    GLuint program, array, buffer;
    BatchVertex vertices[BATCH_VERTICES]; /* drawn when it is full */
    int count;
} Batch;

/* Its OpenGL objects last as long as the context. */
bool batch_init(Batch *batch, Error *error);
/* `matrix` leads to clip space. Draw with nothing else until batch_flush. */
void batch_begin(Batch *batch, mat4 matrix);
/* With a NULL transform, as it is. */
void batch_add(Batch *batch, const Panel *panel, mat4 transform, Colour tint);
/* `tiles` are for the faces from north to down. */
void batch_add_box(Batch *batch, const vec3 low, const vec3 high, const int tiles[6],
                   mat4 transform, Colour tint);
void batch_flush(Batch *batch);

/* A rectangle in the plane z = 0 that shows a whole tile, with its top left at the first point. */
Panel panel_flat(float x0, float y0, float x1, float y1, int tile);
Colour colour_times(Colour a, Colour b);
/* With its alpha scaled by a share from 0 to 1. */
Colour colour_faded(Colour colour, double share);

#define SIX(tile) ((const int[6]){tile, tile, tile, tile, tile, tile})
