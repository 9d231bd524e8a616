/* What the terrain stage knows of a chunk's columns, and later stages of its neighbours'. */
#pragma once

#include "protocol/voxel/block_table.h"

/* Biomes are decided for cells of 4x4 columns. */
enum { BIOME_CELL = 4, CHUNK_BIOME_CELLS = CHUNK_COLUMNS / (BIOME_CELL * BIOME_CELL) };

typedef enum {
    COLUMN_MOUNTAIN_EDGE = 1,
    COLUMN_SHORE = 2,       /* dry, with water on a side */
    COLUMN_FERTILE = 4,     /* has its biome's soil, and is not too steep for a tree */
    COLUMN_FROZEN = 8,      /* its water has a lid of ice */
    COLUMN_UNDERMINED = 16, /* a cave entrance opens it, or passes just beneath */
} ColumnFlag;

/* Columns are at z * 16 + x. Never changed once it is made. */
typedef struct {
    uint8_t height[CHUNK_COLUMNS]; /* the y of the top block of ground, before a cave opens it */
    BlockId top[CHUNK_COLUMNS];
    uint8_t biome[CHUNK_COLUMNS];
    bool mountain[CHUNK_COLUMNS];
    /* The biome whose soil and plants it has. Near a border that may be the neighbouring one. */
    uint8_t scenery[CHUNK_COLUMNS];
    uint8_t flags[CHUNK_COLUMNS];
    uint8_t lushness[CHUNK_BIOME_CELLS]; /* 128 on average */
} Surface;

static inline int biome_cell_of(int column) {
    return column / (CHUNK_EDGE * BIOME_CELL) * BIOME_CELL + column % CHUNK_EDGE / BIOME_CELL;
}
