/* Where the play is. A yard is the four chunks round a corner, on flat land, so that most of what
 * is built lies across a border. The yards are far apart: one with nobody in it is unloaded. */
#pragma once

#include "protocol/voxel/coords.h"

enum { YARDS = 2, YARD_CHUNKS = 4, GROUND_Y = 4, YARD_RADIUS = 5, CUBES = 2 };

/* From the middle of a yard. */
#define SPRING                                                                                     \
    { -3, 0, 2 }
/* Out of the players' reach. */
#define DOOR                                                                                       \
    { 13, 0, 13 }

/* A machine's place, from the middle of a yard. */
typedef struct {
    const char *machine, *brick;
    BlockPos corner;
    int edge;
} Cube;

static const BlockPos yard_middles[YARDS] = {{0, GROUND_Y, 0}, {-4096, GROUND_Y, 800}};
static const Cube cubes[CUBES] = {{"mill", "mill_brick", {-1, 0, -1}, 2},
                                  {"coke_oven", "coke_brick", {-2, 0, 4}, 3}};

/* `index` counts through all yards. */
static inline ChunkPos yard_chunk(int index) {
    ChunkPos middle = chunk_containing(yard_middles[index / YARD_CHUNKS]);
    return (ChunkPos){middle.x - index % 2, middle.z - index / 2 % 2};
}
