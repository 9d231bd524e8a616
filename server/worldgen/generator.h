/* The world as a function of a profile and a position: the same for any order of requests, number
 * of threads, compiler or instruction set. Every call but create and destroy is safe on any thread.
 */
#pragma once

#include "protocol/voxel/chunk.h"
#include "server/content/profile.h"
#include "server/content/settings.h"
#include "server/worldgen/area.h"
#include "server/worldgen/surface.h"

typedef struct Generator Generator;

/* Whether this processor can run it. */
bool simd_available(Simd simd);

/* `blocks` outlives the generator; `profile` need not. NULL if the profile is of another version,
 * a file of it is wrong, or `simd` is not available. */
Generator *generator_create(const Profile *profile, const BlockTable *blocks, Simd simd,
                            Error *error);
void generator_destroy(Generator *generator);

const WorldgenRules *generator_rules(const Generator *generator);

/* The first stage: land, water and caves. `chunk` comes as air; with NULL, only the surface is
 * made. */
void generate_terrain(const Generator *generator, ChunkPos position, Chunk *chunk,
                      Surface *surface);

/* The second: villages, structures, trees and minerals. Reads the nine surfaces and writes only
 * `chunk`. */
void generate_features(Generator *generator, ChunkPos position,
                       const Surface *const surfaces[NEIGHBOURHOOD], Chunk *chunk);

/* Both stages, for one chunk on its own. The caller releases it. */
Chunk *generate_chunk(Generator *generator, ChunkPos position);

/* The biome of each of the chunk's 4x4 biome cells, row by row. It makes no chunk. */
void generator_biomes(const Generator *generator, ChunkPos position,
                      uint8_t biomes[CHUNK_BIOME_CELLS]);

/* An open column by the well of the village nearest the origin; without one, dry land near the
 * origin. It makes no chunk. */
Column generator_spawn(Generator *generator);

/* Whether the column's ground lies above water. It makes no chunk. */
bool generator_is_dry(Generator *generator, Column column);
