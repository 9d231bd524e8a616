/* An area's far samples, a row of tiles at a time, made by the workers. */
#pragma once

#include "server/far/making.h"
#include "server/world/pool.h"

/* Set the first three members in a zeroed one. */
typedef struct {
    const Setup *setup;
    int32_t level;
    Grid samples; /* the squares of that level that are wanted */

    Pool *pool;
    FarSample *rows; /* FAR_EDGE of them */
    int32_t tile_z;
    bool is_filled, has_failed;
    Error error;
} MapStrips;

static inline int32_t map_strips_width(const MapStrips *strips) {
    return strips->samples.last.x - strips->samples.first.x + 1;
}

/* It lasts until the next call. Rows are quick in their order. NULL on failure. */
const FarSample *map_strips_row(MapStrips *strips, int32_t z, Error *error);
void map_strips_free(MapStrips *strips);
