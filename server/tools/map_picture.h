/* A shaded top view of an area, a pixel a block, with north up. */
#pragma once

#include "server/tools/tool.h"

typedef struct {
    uint8_t red, green, blue;
} MapPixel;

typedef struct {
    const Content *content;
    Area area;
    int32_t width, depth;
    MapPixel *pixels;
    /* Slopes are shaded against the columns last painted in each row, and in the current strip. */
    uint8_t *west_heights, north_heights[CHUNK_EDGE];
} MapPicture;

MapPicture map_picture_create(const Content *content, Area area);
void map_picture_free(MapPicture *picture);

/* Chunks come x outer and z inner. */
void map_paint_chunk(MapPicture *picture, ChunkPos position, const Chunk *chunk);
/* A ring about as wide as a village, clipped to the picture. */
void map_mark(MapPicture *picture, Column centre);
