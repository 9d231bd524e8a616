/* The world as a function of a profile and a position: the same for any order of requests, number
 * of threads, compiler or instruction set. Every call but create and destroy is safe on any thread.
 */
#pragma once

#include "protocol/voxel/chunk.h"
#include "server/content/profile.h"

typedef struct Generator Generator;

/* Columns are at z * 16 + x. Never changed once it is made. */
typedef struct {
    uint8_t height[CHUNK_COLUMNS]; /* the y of the top block of ground */
    BlockId top[CHUNK_COLUMNS];
    uint8_t biome[CHUNK_COLUMNS];
    bool mountain[CHUNK_COLUMNS];
} Surface;

typedef enum { SIMD_BEST, SIMD_PORTABLE, SIMD_SSE2, SIMD_AVX2, SIMD_AVX512 } Simd;

/* Ends with NULL. */
extern const char *const simd_names[];

/* Whether this processor can run it. */
bool simd_available(Simd simd);

/* `blocks` outlives the generator; `profile` need not. NULL if a file of the profile is wrong, or
 * `simd` is not available. */
Generator *generator_create(const Profile *profile, const BlockTable *blocks, Simd simd,
                            Error *error);
void generator_destroy(Generator *generator);

/* The first stage: land, water and caves. `chunk` comes as air; with NULL, only the surface is
 * made. */
void generate_terrain(Generator *generator, ChunkPos position, Chunk *chunk, Surface *surface);

/* The second: villages, trees and minerals. Reads the nine surfaces and writes only `chunk`. */
void generate_features(Generator *generator, ChunkPos position,
                       const Surface *const surfaces[NEIGHBOURHOOD], Chunk *chunk);

typedef struct {
    int32_t x, z;
} Column;

/* An open column by the well of the village nearest the origin; without one, dry land near the
 * origin. It makes no chunk. */
Column generator_spawn(Generator *generator);

/* Whether the column's ground lies above water. It makes no chunk. */
bool generator_is_dry(Generator *generator, Column column);
