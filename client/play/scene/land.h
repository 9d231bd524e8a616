/* Draws the chunks that are in sight, a layer at a time. */
#pragma once

#include "client/play/scene/chunk_buffers.h"
#include "client/play/scene/daylight.h"

typedef struct {
    const ChunkBuffer *chunk;
    vec3 corner;
    float distance;
} Sighting;

typedef struct {
    GLuint programs[HAMLET_COLLIDER];
    ARRAY(Sighting) seen; /* nearest first */
} Land;

/* Its OpenGL objects last as long as the context. */
bool land_init(Land *land, Error *error);
/* Call it in each frame, before land_draw. */
void land_prepare(Land *land, const ChunkBuffers *buffers, View *view, const Daylight *daylight);
void land_draw(const Land *land, int32_t layer, const View *view, const Daylight *daylight,
               uint64_t now_ms);
void land_free(Land *land);
