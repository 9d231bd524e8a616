/* Far samples as the pixels of a map, lit from the north-west. */
#pragma once

#include "protocol/voxel/far_tile.h"
#include "server/content/content.h"

typedef struct {
    uint8_t red, green, blue;
} MapPixel;

/* A row of at least two samples of that level. `north` is the row before it; for the first of a
 * picture it is the one after, and `is_first` is set. */
void shade_row(const Content *content, int level, const FarSample *row, const FarSample *north,
               bool is_first, int width, MapPixel *pixels);
