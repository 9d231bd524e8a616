/* A generated world for tests to look at. Chunks are made when they are first asked for. */
#pragma once

#include "base/map.h"
#include "server/content/generation/worldgen_rules.h"
#include "server/worldgen/generator.h"
#include "tests/support/testing.h"

typedef struct {
    const BlockTable *blocks;
    Generator *generator;
    Map surfaces, chunks;
} Country;

/* With villages, and the default files. The caller frees it. */
Profile profile_of(int64_t seed, Terrain terrain);
/* Replaces the first `from` in one of the profile's files. */
void profile_edit(Profile *profile, const char *file, const char *from, const char *to);

/* Takes the profile. */
Country country_from(Profile profile, const BlockTable *blocks, Simd simd);
Country country_of(int64_t seed, Terrain terrain);
/* Frees the chunks and surfaces made so far. */
void country_forget(Country *country);
void country_close(Country *country);

const Surface *country_surface(Country *country, ChunkPos position);
const Chunk *country_chunk(Country *country, ChunkPos position);

static inline const Surface *surface_under(Country *country, Column column) {
    return country_surface(country, chunk_of_column(column));
}

static inline int ground_at(Country *country, Column column) {
    return surface_under(country, column)->height[column_index(column)];
}

static inline bool is_mountain(Country *country, Column column) {
    return surface_under(country, column)->mountain[column_index(column)];
}

static inline BlockId block_at(Country *country, Column column, int y) {
    return chunk_get(country_chunk(country, chunk_of_column(column)),
                     cell_index(column.x, y, column.z));
}

static inline const Block *kind_at(Country *country, Column column, int y) {
    return &country->blocks->items[block_at(country, column, y)];
}

/* Seeded, and anywhere in the world. */
ChunkPos random_chunk(uint64_t *state);

/* Fails on water in the chunk that has air or a plant beside or beneath it. Returns how many cells
 * of water it saw. */
int assert_water_rests(Country *country, ChunkPos position);

/* Fails with the place, unless `holds`. */
#define ASSERT_AT(holds, column, y)                                                                \
    do {                                                                                           \
        if (!(holds)) {                                                                            \
            fail_msg("at %d, %d, %d: %s", (column).x, y, (column).z, #holds);                      \
        }                                                                                          \
    } while (0)

/* Prints the figure too. */
void assert_between(const char *what, double figure, double low, double high);
