/* Positions and directions. X grows east, Y up, Z south. */
#pragma once

#include <stdbool.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/numbers.h"

enum {
    CHUNK_EDGE = 16,
    CHUNK_HEIGHT = 256,
    CHUNK_COLUMNS = CHUNK_EDGE * CHUNK_EDGE,
    CHUNK_CELLS = CHUNK_COLUMNS * CHUNK_HEIGHT,
    CHUNK_SECTIONS = CHUNK_HEIGHT / CHUNK_EDGE,
    SECTION_CELLS = CHUNK_COLUMNS * CHUNK_EDGE,
    /* X and Z run from -WORLD_EDGE to WORLD_EDGE - 1. The generator also works a few chunks
     * further out, so that the last chunks have neighbours like any others. */
    WORLD_EDGE = 30000000,
    WORLD_EDGE_CHUNKS = WORLD_EDGE / CHUNK_EDGE,
    /* A chunk and the eight round it, north-west first, row by row. */
    NEIGHBOURHOOD = 9,
    NEIGHBOURHOOD_CENTRE = 4,
};

typedef struct {
    int32_t x, y, z;
} BlockPos;

typedef struct {
    int32_t x, z;
} ChunkPos;

typedef ARRAY(ChunkPos) ChunkList;

/* Both corners are part of it. */
typedef struct {
    ChunkPos low, high;
} ChunkRect;

/* The four sides go clockwise, seen from above. */
typedef enum { FACE_NORTH, FACE_EAST, FACE_SOUTH, FACE_WEST, FACE_UP, FACE_DOWN, FACE_COUNT } Face;

/* Mirroring negates x and comes first; then quarter turns clockwise, seen from above. */
typedef struct {
    uint8_t turns;
    bool mirrored;
} Transform;

/* Ends with NULL. */
extern const char *const face_names[FACE_COUNT + 1];
extern const BlockPos face_steps[FACE_COUNT];

Face face_opposite(Face face);
Face face_transformed(Face face, Transform transform);
BlockPos offset_transformed(BlockPos offset, Transform transform);

static inline BlockPos block_plus(BlockPos a, BlockPos b) {
    return (BlockPos){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline BlockPos block_minus(BlockPos a, BlockPos b) {
    return (BlockPos){a.x - b.x, a.y - b.y, a.z - b.z};
}

/* Counts through the cube that reaches so far from the centre: along X, then Z, then Y. */
static inline BlockPos block_in_cube(BlockPos centre, int reach, int index) {
    int edge = 2 * reach + 1;
    return block_plus(centre, (BlockPos){index % edge - reach, index / (edge * edge) - reach,
                                         index / edge % edge - reach});
}

/* The two corners of the box round both. */
static inline BlockPos block_lowest(BlockPos a, BlockPos b) {
    return (BlockPos){MIN_OF(a.x, b.x), MIN_OF(a.y, b.y), MIN_OF(a.z, b.z)};
}

static inline BlockPos block_highest(BlockPos a, BlockPos b) {
    return (BlockPos){MAX_OF(a.x, b.x), MAX_OF(a.y, b.y), MAX_OF(a.z, b.z)};
}

static inline bool block_same(BlockPos a, BlockPos b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool block_in_world(BlockPos block) {
    return block.x >= -WORLD_EDGE && block.x < WORLD_EDGE && block.z >= -WORLD_EDGE &&
           block.z < WORLD_EDGE && block.y >= 0 && block.y < CHUNK_HEIGHT;
}

/* Rounds down: block -1 belongs to chunk -1. */
static inline int32_t chunk_axis(int32_t block) {
    return block / CHUNK_EDGE - (block % CHUNK_EDGE < 0);
}

static inline ChunkPos chunk_containing(BlockPos block) {
    return (ChunkPos){chunk_axis(block.x), chunk_axis(block.z)};
}

static inline bool chunk_same(ChunkPos a, ChunkPos b) {
    return a.x == b.x && a.z == b.z;
}

/* Along the axis on which they are further apart. */
static inline int32_t chunk_distance(ChunkPos a, ChunkPos b) {
    return MAX_OF(abs(a.x - b.x), abs(a.z - b.z));
}

static inline bool chunk_rect_same(ChunkRect a, ChunkRect b) {
    return chunk_same(a.low, b.low) && chunk_same(a.high, b.high);
}

static inline int64_t chunk_rect_count(ChunkRect rect) {
    return (int64_t)(rect.high.x - rect.low.x + 1) * (rect.high.z - rect.low.z + 1);
}

static inline bool chunk_rect_holds(ChunkRect rect, ChunkPos chunk) {
    return chunk.x >= rect.low.x && chunk.x <= rect.high.x && chunk.z >= rect.low.z &&
           chunk.z <= rect.high.z;
}

/* If they have none in common, its low is past its high, and it holds nothing. */
static inline ChunkRect chunk_rect_overlap(ChunkRect a, ChunkRect b) {
    return (ChunkRect){{MAX_OF(a.low.x, b.low.x), MAX_OF(a.low.z, b.low.z)},
                       {MIN_OF(a.high.x, b.high.x), MIN_OF(a.high.z, b.high.z)}};
}

static inline ChunkRect chunk_rect_grown(ChunkRect rect, int32_t by_x, int32_t by_z) {
    return (ChunkRect){{rect.low.x - by_x, rect.low.z - by_z},
                       {rect.high.x + by_x, rect.high.z + by_z}};
}

static inline bool chunk_in_world(ChunkPos chunk) {
    return chunk.x >= -WORLD_EDGE_CHUNKS && chunk.x < WORLD_EDGE_CHUNKS &&
           chunk.z >= -WORLD_EDGE_CHUNKS && chunk.z < WORLD_EDGE_CHUNKS;
}

static inline ChunkPos chunk_neighbour(ChunkPos centre, int index) {
    return (ChunkPos){centre.x + index % 3 - 1, centre.z + index / 3 - 1};
}

/* 44 bits, ordered by x and then z. It is also the chunk's key in the world file. The
 * history's index by chunk takes it out of cell_key again. */
static inline uint64_t chunk_key(ChunkPos chunk) {
    return (uint64_t)(chunk.x + (1 << 21)) << 22 | (uint64_t)(chunk.z + (1 << 21));
}

/* A cell's place in its chunk. X and z may be world coordinates. */
static inline int cell_index(int32_t x, int32_t y, int32_t z) {
    return (y * CHUNK_EDGE + (z & 15)) * CHUNK_EDGE + (x & 15);
}

/* A block's key in the world file. */
static inline int64_t cell_key(ChunkPos chunk, int cell) {
    return (int64_t)(chunk_key(chunk) << 16 | (uint64_t)cell);
}

static inline int cell_of(BlockPos block) {
    return cell_index(block.x, block.y, block.z);
}

static inline int64_t block_key(BlockPos block) {
    return cell_key(chunk_containing(block), cell_of(block));
}

static inline ChunkPos chunk_of_key(uint64_t key) {
    return (ChunkPos){(int32_t)(key >> 22 & 0x3FFFFF) - (1 << 21),
                      (int32_t)(key & 0x3FFFFF) - (1 << 21)};
}

static inline BlockPos block_of_cell(ChunkPos chunk, int cell) {
    return (BlockPos){chunk.x * CHUNK_EDGE + (cell & 15), cell >> 8,
                      chunk.z * CHUNK_EDGE + (cell >> 4 & 15)};
}

static inline BlockPos block_of_key(int64_t key) {
    return block_of_cell(chunk_of_key((uint64_t)key >> 16), (int)((uint64_t)key % CHUNK_CELLS));
}
