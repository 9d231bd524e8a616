/* The land as the seed shapes it, before anything is dug or built. Never changed once it is made.
 */
#pragma once

#include "server/content/profile.h"
#include "server/worldgen/kernels.h"

/* A kind of ground, from its top block down. */
typedef struct {
    Material top, soil, subsoil;
    uint8_t soil_depth, subsoil_depth; /* below the top block */
} Cover;

typedef struct {
    int64_t seed;
    bool flat, is_void; /* a void world is flat too */
    int sea_level;      /* in a flat world, that of the ground */
    Landscape shape;
    const Kernels *kernels;
    Materials materials;
    Material ice, veins[VEIN_KINDS_MAX];
    Cover covers[GROUND_COUNT][BIOMES_MAX];
    Material layers[CHUNK_HEIGHT]; /* of a flat world, by y */
} Land;

bool land_load(const Profile *profile, const BlockTable *blocks, const Kernels *kernels, Land *land,
               Error *error);

/* The columns of a void world's platform. */
static inline Area land_platform(const Land *land) {
    return area_around((Column){0, 0}, land->shape.rules.platform.radius);
}

void land_relief(const Land *land, ChunkPos position, Surface *surface, Relief *relief);
/* As SampleBiomes, for points that are the north-west columns of their biome cells. */
void land_biomes(const Land *land, Column origin, int step, uint8_t biomes[16]);
Biome land_biome(const Land *land, Column column);
/* The y of the top block of ground, averaged over the area and rounded down. A column that is
 * lower than `least` counts as that. */
int land_mean_height(const Land *land, Area area, int least);
