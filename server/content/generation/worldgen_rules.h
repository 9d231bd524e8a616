/* The numbers and blocks of worldgen.yaml, checked. docs/worldgen.md says what each means. */
#pragma once

#include "server/content/files/fields.h"

typedef enum { TERRAIN_NORMAL, TERRAIN_FLAT, TERRAIN_VOID } Terrain;

/* Ends with NULL. */
extern const char *const terrain_names[];

/* At 3 * temperature + humidity, each counted from 0 for cold or dry. These are the stock ones; a
 * world's added biomes are numbered from BIOME_COUNT on. */
typedef enum {
    BIOME_SNOWY_PEAKS,
    BIOME_SNOWY_PLAINS,
    BIOME_FROZEN_OCEAN,
    BIOME_PLAINS,
    BIOME_FOREST,
    BIOME_OCEAN,
    BIOME_DESERT,
    BIOME_SAVANNA,
    BIOME_WARM_OCEAN,
    BIOME_COUNT
} Biome;

/* Ends with NULL. */
extern const char *const biome_names[BIOME_COUNT + 1];

static inline bool biome_is_ocean(Biome biome) {
    return biome % 3 == 2;
}

static inline bool biome_has_villages(Biome biome) {
    return biome == BIOME_PLAINS || biome == BIOME_DESERT || biome == BIOME_SAVANNA;
}

typedef enum {
    NOISE_TEMPERATURE,
    NOISE_HUMIDITY,
    NOISE_HILLS,
    NOISE_RANGES,
    NOISE_CRAGS,
    NOISE_RIVERS,
    NOISE_ISLANDS,
    NOISE_GROVES,
    NOISE_DETAIL,
    NOISE_TUNNELS,
    NOISE_CAVERNS,
    NOISE_COUNT
} NoiseKind;

enum {
    OCTAVES_MAX = 8,
    WAVELENGTH_MIN = 4, /* of the last octave */
    PICKS_MAX = 32,
    BIOMES_MAX = 32,
    TREE_KINDS_MAX = 128,
    SCATTERED_KINDS_MAX = 64,
    VEIN_KINDS_MAX = 16, /* in a world's own copy */
    ADDED_VEINS_MAX = 256,
    FLAT_LAYERS_MAX = 32,
    DEPOSIT_COLUMNS_MAX = 12,
    SWAPS_MAX = 24,
};

typedef struct {
    int32_t wavelength, octaves;
    float gain;
} NoiseRules;

typedef struct {
    float cold_below, hot_above, dry_below, wet_above, blend;
} ClimateRules;

typedef struct {
    float shallows_depth, beach_height, river_width, river_depth, islands_above;
} WaterRules;

typedef struct {
    float height, foothills, cliff_height, snow_line;
} MountainRules;

typedef struct {
    float tunnel_width, caverns_above;
    int32_t roof;
    Chance entrance_chance;
} CaveRules;

/* Blocks, or places in the list of trees, each with a chance. */
typedef struct {
    int count;
    uint16_t values[PICKS_MAX];
    Chance chances[PICKS_MAX];
} Picks;

typedef struct {
    float min, max;
} NoiseSpan;

/* Where an added biome lies: within both spans, and there in patches of its own noise. */
typedef struct {
    NoiseSpan temperature, humidity;
    bool is_patchy;
    float patches_above;
    int32_t size; /* the noise's wavelength */
} BiomeRange;

typedef struct {
    char name[BLOCK_WORD_MAX + 1];
    uint64_t name_hash;
    Biome within; /* the stock biome that it is, or is a part of; else BIOME_COUNT */
    bool is_ocean, has_villages;
    BiomeRange range;
    float height, hills, mountains;
    BlockId top, soil;
    Picks trees, plants, flowers;
    Chance reeds;
} BiomeRules;

typedef enum {
    TREE_ROUND,
    TREE_SPREADING,
    TREE_CONE,
    TREE_UMBRELLA,
    TREE_PALM,
    TREE_MOUND,
    TREE_POLE,
} TreeShape;

typedef struct {
    TreeShape shape;
    BlockId trunk, leaves;
    Range height;
    char structure[BLOCK_WORD_MAX + 1]; /* if not empty, the template that it is instead */
} TreeRules;

TreeRules tree_rules_read(Node node, const BlockTable *blocks);

typedef struct {
    BlockId block;
    int32_t count, size;
    Range y;
    uint64_t name_hash;
    bool is_named_by_block; /* it has no key `block` */
} VeinRules;

VeinRules vein_rules_read(Node key, Node value, const BlockTable *blocks);

/* Of a flat world, bottom up. */
typedef struct {
    int count;
    BlockId blocks[FLAT_LAYERS_MAX];
    int32_t depths[FLAT_LAYERS_MAX];
} Layers;

/* All that a void world has: a square round the origin. */
typedef struct {
    BlockId block;
    int32_t radius, y;
} PlatformRules;

typedef struct {
    int32_t spacing;
    Range columns, depth;
} DepositShape;

typedef struct {
    int32_t cell;
    Chance accept, skip;
    DepositShape minerals, oil;
    Picks mineral_chances;
    Chance oil_chances[BIOMES_MAX];
} DepositRules;

/* Block names without states. */
typedef struct {
    int count;
    char from[SWAPS_MAX][BLOCK_WORD_MAX + 1], to[SWAPS_MAX][BLOCK_WORD_MAX + 1];
} Swaps;

typedef struct {
    BlockId road, bridge, foundation;
    BlockId steps; /* rising to the north */
    Swaps materials[BIOMES_MAX];
} VillageRules;

typedef enum { ON_SURFACE, ON_SEA_FLOOR, UNDERGROUND, IN_SKY } ScatterPlace;

/* One kind of scattered structure. */
typedef struct {
    char name[BLOCK_WORD_MAX + 1], structure[BLOCK_WORD_MAX + 1];
    uint64_t name_hash;
    ScatterPlace place;
    uint32_t biomes; /* a bit for each */
    int32_t spacing, sunk, slope;
    Chance chance;
    Range y;
    BlockId foundation;
} ScatterRules;

/* What every world is made of, whatever its rules say. */
typedef struct {
    BlockId bedrock, stone, dirt, grass, sand, sandstone, gravel, snow, ice, water, oil, reeds;
} CommonBlocks;

typedef struct {
    bool chooses_terrain;
    Terrain terrain; /* for a new world; the profile has the world's own */
    Layers layers;
    PlatformRules platform;
    int32_t sea_level;
    NoiseRules noises[NOISE_COUNT];
    ClimateRules climate;
    WaterRules water;
    MountainRules mountains;
    CaveRules caves;
    BiomeRules biomes[BIOMES_MAX];
    TreeRules trees[TREE_KINDS_MAX];
    ScatterRules scattered[SCATTERED_KINDS_MAX];
    int biome_count, tree_count, scattered_count;
    VeinRules veins[VEIN_KINDS_MAX];
    int vein_count;
    DepositRules deposits;
    VillageRules villages;
    CommonBlocks common;
} WorldgenRules;

bool worldgen_rules_load(const Sources *sources, const BlockTable *blocks, WorldgenRules *rules,
                         Error *error);
/* Fails on a key that worldgen.yaml does not have. */
void worldgen_rules_allow_keys(Node root);

/* Of the world's biomes, by their numbers. The list ends with NULL. */
typedef struct {
    const char *items[BIOMES_MAX + 1];
} BiomeNames;

BiomeNames biome_names_of(const WorldgenRules *rules);
