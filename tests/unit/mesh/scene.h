/* A small world of 5x5 chunks for tests to build in. Chunk 0, 0 is in the middle. */
#pragma once

#include "server/mesh/mesher.h"
#include "tests/support/testing.h"

enum { SCENE_RADIUS = 2, SCENE_CHUNKS = 2 * SCENE_RADIUS + 1 };
enum { SCENE_MIN = -SCENE_RADIUS * CHUNK_EDGE, SCENE_EDGE = SCENE_CHUNKS * CHUNK_EDGE };

typedef struct {
    Chunk *chunks[SCENE_CHUNKS][SCENE_CHUNKS];
    Mesher *mesher;
} Scene;

/* The default blocks, and also `low_liquid[depth=3|8|14]`, `ember` (a dim cube), `glowing_slab`,
 * `mist` (a cube that does not collide) and the 300 of `filler_a[n=..,m=..]` and `filler_b`. */
const BlockTable *scene_blocks(void);
BlockId scene_id(const char *text);

/* All air. */
Scene scene_create(void);
void scene_free(Scene *scene);

bool scene_contains(BlockPos cell);
BlockId scene_get(const Scene *scene, BlockPos cell);
/* Ignores cells outside the scene. */
void scene_set(Scene *scene, BlockPos cell, BlockId block);
/* Includes both corners. */
void scene_fill(Scene *scene, BlockPos low, BlockPos high, const char *block);
/* Any but a filler. */
BlockId scene_random_block(uint64_t *random);
/* Fills three storeys of sections, from `base_y` up, with ground, hollows, ponds and clutter. */
void scene_randomise(Scene *scene, uint64_t seed, int base_y);

/* Of a chunk at most one from the middle. It lasts until the next call. */
const ChunkMesh *scene_mesh(Scene *scene, ChunkPos position);
