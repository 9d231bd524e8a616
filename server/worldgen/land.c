#include "server/worldgen/land.h"

#include <string.h>

/* A block for which there is no room is counted, and stands as air. */
static Material material_of(Land *land, BlockId block) {
    Materials *materials = &land->materials;
    for (int i = 0; i < MIN_OF(materials->count, MATERIALS_MAX); i++) {
        if (materials->blocks[i] == block) {
            return (Material)i;
        }
    }
    if (materials->count >= MATERIALS_MAX) {
        materials->count++;
        return MATERIAL_AIR;
    }
    materials->blocks[materials->count] = block;
    return (Material)materials->count++;
}

/* Sand has sandstone beneath it. */
static Cover cover_of(Land *land, BlockId top, BlockId soil, uint8_t depth) {
    const CommonBlocks *common = &land->shape.rules.common;
    Cover cover = {.soil_depth = depth, .subsoil_depth = (uint8_t)(depth + 3)};
    cover.top = material_of(land, top);
    cover.soil = material_of(land, soil);
    cover.subsoil = material_of(land, soil == common->sand ? common->sandstone : common->stone);
    return cover;
}

static void list_materials(Land *land) {
    const WorldgenRules *rules = &land->shape.rules;
    const CommonBlocks *common = &rules->common;
    land->materials = (Materials){4, {BLOCK_AIR, common->bedrock, common->stone, common->water}};
    land->ice = material_of(land, common->ice);
    for (int biome = 0; biome < rules->biome_count; biome++) {
        const BiomeRules *own = &rules->biomes[biome];
        land->covers[GROUND_SOIL][biome] = cover_of(land, own->top, own->soil, 3);
        land->covers[GROUND_SAND][biome] = cover_of(land, common->sand, common->sand, 2);
        land->covers[GROUND_ROCK][biome] = cover_of(land, common->stone, common->stone, 0);
        land->covers[GROUND_SCREE][biome] = cover_of(land, common->gravel, common->gravel, 1);
        land->covers[GROUND_SNOW][biome] = cover_of(land, common->snow, common->snow, 1);
    }
    for (int i = 0; i < rules->vein_count; i++) {
        land->veins[i] = material_of(land, rules->veins[i].block);
    }
}

static void list_layers(Land *land) {
    const Layers *layers = &land->shape.rules.layers;
    land->materials = (Materials){1, {BLOCK_AIR}};
    int height = 0;
    for (int i = 0; i < layers->count && !land->is_void; i++) {
        memset(&land->layers[height], material_of(land, layers->blocks[i]),
               (size_t)layers->depths[i]);
        height += layers->depths[i];
    }
    land->sea_level = MAX_OF(height - 1, 0);
}

bool land_load(const Profile *profile, const BlockTable *blocks, const Kernels *kernels, Land *land,
               Error *error) {
    *land = (Land){profile->seed, profile->terrain != TERRAIN_NORMAL,
                   profile->terrain == TERRAIN_VOID, .kernels = kernels};
    WorldgenRules *rules = &land->shape.rules;
    if (!worldgen_rules_load(&profile->files, blocks, rules, error)) {
        return false;
    }
    if (land->flat) {
        list_layers(land);
        return true;
    }
    land->sea_level = rules->sea_level;
    for (NoiseKind kind = 0; kind < NOISE_TUNNELS; kind++) {
        land->shape.noises[kind] = noise_create(&rules->noises[kind], land->seed, (int)kind);
    }
    land->shape.tunnels[0] =
        solid_noise_create(&rules->noises[NOISE_TUNNELS], land->seed, NOISE_TUNNELS);
    land->shape.tunnels[1] =
        solid_noise_create(&rules->noises[NOISE_TUNNELS], land->seed, NOISE_COUNT);
    land->shape.caverns =
        solid_noise_create(&rules->noises[NOISE_CAVERNS], land->seed, NOISE_CAVERNS);
    for (int biome = BIOME_COUNT; biome < rules->biome_count; biome++) {
        const BiomeRules *added = &rules->biomes[biome];
        land->shape.patches[biome] = noise_create(&(NoiseRules){added->range.size, 4, 0.4F},
                                                  land->seed ^ (int64_t)added->name_hash, 0);
    }
    list_materials(land);
    return land->materials.count <= MATERIALS_MAX ||
           FAIL(error,
                "the biomes' top and soil and the veins of worldgen.yaml are more than %d "
                "kinds of block: let biomes share their soil",
                MATERIALS_MAX);
}

static void describe_level_ground(const Land *land, ChunkPos position, Surface *surface) {
    *surface = (Surface){0};
    memset(surface->height, land->sea_level, sizeof surface->height);
    memset(surface->biome, BIOME_PLAINS, sizeof surface->biome);
    memset(surface->scenery, BIOME_PLAINS, sizeof surface->scenery);
    for (int at = 0; at < CHUNK_COLUMNS; at++) {
        surface->top[at] = land->materials.blocks[land->layers[land->sea_level]];
    }
    if (land->is_void) {
        Area part = area_shared(land_platform(land), area_of_chunk(position));
        EACH_BETWEEN (Column, column, part.min, part.max) {
            surface->height[column_index(column)] = (uint8_t)land->shape.rules.platform.y;
            surface->top[column_index(column)] = land->shape.rules.platform.block;
        }
    }
}

void land_relief(const Land *land, ChunkPos position, Surface *surface, Relief *relief) {
    if (land->flat) {
        *relief = (Relief){0};
        describe_level_ground(land, position, surface);
        return;
    }
    land->kernels->shape_relief(&land->shape, position, surface, relief);
    for (int at = 0; at < CHUNK_COLUMNS; at++) {
        const Cover *cover = &land->covers[relief->ground[at]][surface->scenery[at]];
        surface->top[at] = land->materials.blocks[cover->top];
    }
}

void land_biomes(const Land *land, Column origin, int step, uint8_t biomes[16]) {
    if (land->flat) {
        memset(biomes, BIOME_PLAINS, 16);
    } else {
        land->kernels->sample_biomes(&land->shape, origin, step, biomes);
    }
}

Biome land_biome(const Land *land, Column column) {
    uint8_t biomes[16];
    land_biomes(land, area_of_square(grid_containing(column, BIOME_CELL), BIOME_CELL).min, 0,
                biomes);
    return biomes[0];
}

int land_mean_height(const Land *land, Area area, int least) {
    ChunkPos first = chunk_of_column(area.min), last = chunk_of_column(area.max);
    int sum = 0;
    EACH_BETWEEN (ChunkPos, position, first, last) {
        Surface surface;
        Relief relief;
        land_relief(land, position, &surface, &relief);
        Area part = area_shared(area, area_of_chunk(position));
        EACH_BETWEEN (Column, column, part.min, part.max) {
            sum += MAX_OF(surface.height[column_index(column)], least);
        }
    }
    return sum / ((area.max.x - area.min.x + 1) * (area.max.z - area.min.z + 1));
}
