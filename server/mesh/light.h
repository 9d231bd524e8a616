/* Sky light and block light in the middle chunk of a volume, and one cell round it. */
#pragma once

#include "protocol/voxel/mesh.h"
#include "server/mesh/volume.h"

enum { LIT_FIRST = VOLUME_CENTRE - 1, LIT_EDGE = CHUNK_EDGE + 2, LEVEL_BITS = 4 };

/* One kind of light. It is stored from y = `low` to `high`, and is 0 below that. */
typedef struct {
    int low, high;
    int above;                                         /* the level above `high` */
    uint32_t bits[CHUNK_HEIGHT][LEVEL_BITS][LIT_EDGE]; /* rows that start at LIT_FIRST */
} Levels;

/* The cells that have just been lit and will pass light on. Both arrays start at y = -1. */
typedef struct {
    bool any[CHUNK_HEIGHT + 2]; /* a slice without it holds leftovers */
    Slice slices[CHUNK_HEIGHT + 2];
} Front;

/* A zeroed one is ready. */
typedef struct {
    Levels sky, block;

    /* Working memory. */
    Slice dark[CHUNK_HEIGHT]; /* cells that can take light and have none yet */
    Front fronts[2];
    ARRAY(BlockPos) lamps[LIGHT_MAX + 1]; /* by the light that they give */
} Light;

void light_compute(Light *light, Volume *volume);
void light_free(Light *light);

static inline int level_at(const Levels *levels, BlockPos cell) {
    if (cell.y > levels->high) {
        return levels->above;
    }
    if (cell.y < levels->low) {
        return 0;
    }
    unsigned level = 0;
    for (int bit = 0; bit < LEVEL_BITS; bit++) {
        level |= (levels->bits[cell.y][bit][cell.z - LIT_FIRST] >> (cell.x - LIT_FIRST) & 1) << bit;
    }
    return (int)level;
}

static inline PackedLight light_at(const Light *light, BlockPos cell) {
    return (PackedLight)(level_at(&light->sky, cell) << 4 | level_at(&light->block, cell));
}
