/* The chunk that the features stage draws on, in world coordinates. What falls outside it is left
 * to the neighbour, which draws the same thing. */
#pragma once

#include "server/worldgen/overview.h"
#include "server/worldgen/parts.h"
#include "server/worldgen/village_layout.h"

/* No feature that is rooted in a column reaches further from it. */
enum { FEATURE_REACH = 4 };

typedef struct {
    const Generator *generator;
    ChunkPos position;
    Area area;
    const Surface *const *surfaces; /* of the neighbourhood */
    const Surface *surface;         /* its own */
    Chunk *chunk;
    Overview *overview; /* what is drawn on, if there is no chunk */
    /* Of villages, as far out as they matter to a feature that reaches in. Once they are drawn,
     * the boxes of other structures join them, so that plants keep off those too. */
    Pieces pieces;
} Canvas;

/* The column is in the chunk or one next to it. */
static inline const Surface *canvas_surface_at(const Canvas *canvas, Column column) {
    ChunkPos chunk = chunk_of_column(column);
    int east = chunk.x - canvas->position.x, south = chunk.z - canvas->position.z;
    return canvas->surfaces[NEIGHBOURHOOD_CENTRE + south * 3 + east];
}

/* The bedrock is out of bounds too. */
static inline bool canvas_holds(const Canvas *canvas, Column column, int y) {
    return y > 0 && y < CHUNK_HEIGHT && area_holds(canvas->area, column);
}

/* Bedrock where it does not hold the cell. */
static inline BlockId canvas_get(const Canvas *canvas, Column column, int y) {
    return !canvas_holds(canvas, column, y) ? rules_of(canvas->generator)->common.bedrock
           : canvas->chunk ? chunk_get(canvas->chunk, cell_index(column.x, y, column.z))
                           : overview_get(canvas->overview, column_index(column), y);
}

static inline void canvas_put(const Canvas *canvas, Column column, int y, BlockId block) {
    if (!canvas_holds(canvas, column, y)) {
        return;
    }
    if (canvas->chunk) {
        chunk_set(canvas->chunk, cell_index(column.x, y, column.z), block);
    } else {
        overview_put(canvas->overview, canvas->generator->blocks, column_index(column), y, block);
    }
}

static inline void canvas_put_in_air(const Canvas *canvas, Column column, int y, BlockId block) {
    if (canvas_get(canvas, column, y) == BLOCK_AIR) {
        canvas_put(canvas, column, y, block);
    }
}

/* From `low` to `high`, both included. */
static inline void canvas_fill(const Canvas *canvas, Column column, int low, int high,
                               BlockId block) {
    if (!canvas->chunk && block == BLOCK_AIR && canvas_holds(canvas, column, low)) {
        overview_cut(canvas->overview, column_index(column), low, high);
    }
    for (int y = low; y <= high; y++) {
        canvas_put(canvas, column, y, block);
    }
}
