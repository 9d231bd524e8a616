/* Fixed-point space, shared by the movement step and the ray. Integers alone are used, so the
 * server and every client get the same result. Division rounds toward zero. */
#pragma once

#include "protocol/voxel/chunk.h"

enum {
    UNIT = 4096, /* one block */
    TICKS_PER_SECOND = 20,
    ONE = 65536,          /* the length of a direction */
    QUARTER_TURN = 16384, /* of an angle */
};

typedef enum { AXIS_X, AXIS_Y, AXIS_Z } Axis;

typedef struct {
    int64_t axis[3];
} Vector;

/* Holds what lies strictly between its corners. */
typedef struct {
    Vector min, max;
} Bounds;

/* Yaw 0 is north and grows clockwise. Pitch runs from -QUARTER_TURN, down, to QUARTER_TURN. */
typedef struct {
    uint16_t yaw;
    int16_t pitch;
} Look;

typedef struct {
    BlockPos cell;
    BlockId block;
} BlockOverride;

/* Where blocks come from. `chunk_at` gives NULL for a chunk that is not held. */
typedef struct {
    const BlockTable *blocks;
    const Chunk *(*chunk_at)(const void *source, ChunkPos chunk);
    const void *source;
    const BlockOverride *overrides; /* for a client's own edits; the first for a cell counts */
    size_t override_count;
    const Chunk *known; /* see space_near */
    ChunkPos known_position;
} Space;

/* The same space, but quicker to read in the chunk of that cell. It lasts until a chunk changes. */
Space space_near(const Space *space, BlockPos cell);

/* NULL where nothing can enter: below the world, past its edge, or in a chunk that is not held.
 * Above the world is air. */
const Block *space_block(const Space *space, BlockPos cell);

static inline BlockPos cell_containing(Vector point) {
    return (BlockPos){(int32_t)floor_divide(point.axis[AXIS_X], UNIT),
                      (int32_t)floor_divide(point.axis[AXIS_Y], UNIT),
                      (int32_t)floor_divide(point.axis[AXIS_Z], UNIT)};
}

Bounds bounds_of_box(BlockPos cell, BlockBox box);
Bounds bounds_of_cell(BlockPos cell);
bool bounds_overlap(const Bounds *a, const Bounds *b);

/* Scaled by ONE. */
int32_t angle_sine(uint16_t angle);
int32_t angle_cosine(uint16_t angle);
Vector look_direction(Look look);
/* The side that the look is closest to. */
Face look_heading(Look look);
