#include "server/worldgen/generator.h"

#include "protocol/base/numbers.h"

enum { SEA_LEVEL = 63, FLAT_HEIGHT = 3 };

const char *const simd_names[] = {"best", "portable", "sse2", "avx2", "avx512", NULL};

struct Generator {
    int64_t seed;
    Terrain terrain;
    BlockId bedrock, stone, dirt, grass, sand, water;
};

bool simd_available(Simd simd) {
    return simd == SIMD_BEST || simd == SIMD_PORTABLE;
}

Generator *generator_create(const Profile *profile, const BlockTable *blocks, Simd simd,
                            Error *error) {
    Generator made = {.seed = profile->seed, .terrain = profile->terrain};
    bool ready =
        (simd_available(simd) || FAIL(error, "this processor cannot run %s", simd_names[simd])) &&
        block_table_find(blocks, "bedrock", &made.bedrock, error) &&
        block_table_find(blocks, "stone", &made.stone, error) &&
        block_table_find(blocks, "dirt", &made.dirt, error) &&
        block_table_find(blocks, "grass", &made.grass, error) &&
        block_table_find(blocks, "sand", &made.sand, error) &&
        block_table_find(blocks, "water", &made.water, error);
    return ready ? memory_copy(&made, sizeof made) : NULL;
}

void generator_destroy(Generator *generator) {
    free(generator);
}

static int height_at(const Generator *generator, Column column) {
    if (generator->terrain == TERRAIN_FLAT) {
        return FLAT_HEIGHT;
    }
    int sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int east = corner & 1, south = corner >> 1;
        ChunkPos cell = {(column.x >> 5) + east, (column.z >> 5) + south};
        sum += (int)(mix_bits(chunk_key(cell) ^ mix_bits(generator->seed)) % 16) *
               (east ? column.x & 31 : 32 - (column.x & 31)) *
               (south ? column.z & 31 : 32 - (column.z & 31));
    }
    return SEA_LEVEL - 3 + sum / 1024;
}

bool generator_is_dry(Generator *generator, Column column) {
    return generator->terrain == TERRAIN_FLAT || height_at(generator, column) >= SEA_LEVEL;
}

void generate_terrain(Generator *generator, ChunkPos position, Chunk *chunk, Surface *surface) {
    *surface = (Surface){0};
    for (int at = 0; at < CHUNK_COLUMNS; at++) {
        BlockPos block = block_of_cell(position, at);
        Column column = {block.x, block.z};
        int height = height_at(generator, column);
        bool dry = generator_is_dry(generator, column);
        surface->height[at] = (uint8_t)height;
        surface->top[at] = dry ? generator->grass : generator->sand;
        for (int y = 0; chunk && y <= (dry ? height : SEA_LEVEL); y++) {
            chunk_set(chunk, y * CHUNK_COLUMNS + at,
                      y == 0           ? generator->bedrock
                      : y > height     ? generator->water
                      : y == height    ? surface->top[at]
                      : y > height - 3 ? generator->dirt
                                       : generator->stone);
        }
    }
}

void generate_features(Generator *generator, ChunkPos position,
                       const Surface *const surfaces[NEIGHBOURHOOD], Chunk *chunk) {
    (void)generator, (void)position, (void)surfaces, (void)chunk;
}

Column generator_spawn(Generator *generator) {
    Column column = {0, 0};
    while (!generator_is_dry(generator, column)) {
        column.x++;
    }
    return column;
}
