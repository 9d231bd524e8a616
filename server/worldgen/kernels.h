/* The vectorised inner loops. kernel/ is compiled once for each instruction set, and all builds
 * give the same results: they do the same IEEE operations on each lane, in the same order. */
#pragma once

#include "protocol/voxel/chunk.h"
#include "server/content/settings.h"
#include "server/worldgen/area.h"
#include "server/worldgen/noise.h"
#include "server/worldgen/surface.h"

/* All that the shape of the land follows from. */
typedef struct {
    WorldgenRules rules;
    Noise noises[NOISE_TUNNELS];
    SolidNoise tunnels[2], caverns;
    Noise patches[BIOMES_MAX]; /* of the added biomes */
} Landscape;

typedef enum {
    GROUND_SOIL,
    GROUND_SAND,
    GROUND_ROCK,
    GROUND_SCREE,
    GROUND_SNOW,
    GROUND_COUNT
} Ground;

/* A drop to a side neighbour that holds no tree and no snow. */
enum { STEEP = 3 };

enum { SOUNDINGS = 64 };

/* A row of columns, each as it would be if its neighbours were as high. */
typedef struct {
    uint8_t height[SOUNDINGS], ground[SOUNDINGS], scenery[SOUNDINGS], lushness[SOUNDINGS];
    uint8_t freezes[SOUNDINGS]; /* whether water would */
} Soundings;

/* What filling a chunk needs, beyond its surface. */
typedef struct {
    uint8_t ground[CHUNK_COLUMNS];
    uint8_t cave_top[CHUNK_COLUMNS]; /* the highest y that the cave noise may open */
    uint8_t dry_top[CHUNK_COLUMNS];  /* the highest that anything may, without meeting water */
} Relief;

/* Bit y % 8 of [y / 8][column] is set where a cave is. */
typedef struct {
    uint8_t bits[CHUNK_HEIGHT / 8][CHUNK_COLUMNS];
} Hollows;

/* While a chunk is filled a cell is one byte, its place in a short list of blocks. */
typedef uint8_t Material;

enum { MATERIAL_AIR, MATERIAL_BEDROCK, MATERIAL_STONE, MATERIAL_WATER, MATERIALS_MAX = 64 };

typedef struct {
    int count;
    BlockId blocks[MATERIALS_MAX];
} Materials;

/* Each column from the top down: `top` at its height, then `soil` down to `soil_from`, `subsoil`
 * down to `subsoil_from`, and stone. `lid` is the uppermost cell of its water. */
typedef struct {
    Material lid[CHUNK_COLUMNS], top[CHUNK_COLUMNS], soil[CHUNK_COLUMNS], subsoil[CHUNK_COLUMNS];
    uint8_t height[CHUNK_COLUMNS], soil_from[CHUNK_COLUMNS], subsoil_from[CHUNK_COLUMNS];
    uint8_t sea_level;
} Strata;

/* The biomes of 4x4 points, row by row from `origin`, `step` apart. `step` is at most 1024. */
typedef void SampleBiomes(const Landscape *land, Column origin, int step, uint8_t biomes[16]);
/* Sets all of the surface but `top`. */
typedef void ShapeRelief(const Landscape *land, ChunkPos position, Surface *surface,
                         Relief *relief);
/* `hollows` comes clear. */
typedef void CarveCaves(const Landscape *land, ChunkPos position, const Relief *relief,
                        Hollows *hollows);
/* Sets the layers from 0 to `layers` - 1. */
typedef void FillLayers(const Strata *strata, const Hollows *hollows, int layers, Material *cells);
/* `candidates` has a bit for each material that may be there. A mixed section gets at least
 * `least_bits` a cell. */
typedef void PackSection(const Material *cells, const Materials *materials, uint64_t candidates,
                         int least_bits, Section *section);
/* Eastward from `origin`, `step` apart, which is at most 256. */
typedef void TakeSoundings(const Landscape *land, Column origin, int step, Soundings *row);

typedef struct Kernels {
    SampleBiomes *sample_biomes;
    ShapeRelief *shape_relief;
    CarveCaves *carve_caves;
    FillLayers *fill_layers;
    PackSection *pack_section;
    TakeSoundings *take_soundings;
} Kernels;

extern const Kernels kernels_portable, kernels_avx2, kernels_avx512;

/* NULL if this processor cannot run them. */
const Kernels *simd_kernels(Simd simd);
