/* The large shapes of the land, worked out at the corners of the biome cells round a chunk. */
#pragma once

#include "server/worldgen/kernel/entries.h"
#include "server/worldgen/kernel/sampling.h"

/* The lattice starts this many cells north and west of the chunk. Its two outer rings serve only
 * to judge the inner ones. */
enum { LATTICE_MARGIN = 3, LATTICE_EDGE = 11, LATTICE_ROOM = 144 };

typedef enum {
    FORM_ELEVATION, /* above the water's surface: land where it is positive */
    FORM_MOUNTAIN,  /* mountain where it is positive */
    FORM_TEMPERATURE,
    FORM_HUMIDITY,
    FORM_GROVES,
    FORM_COUNT
} Form;

typedef struct {
    float forms[FORM_COUNT][LATTICE_ROOM];
} Landform;

void KERNEL(sample_points)(const Landscape *land, const Points *points, Floats forms[FORM_COUNT]);
void KERNEL(sample_landform)(const Landscape *land, ChunkPos position, Landform *landform);

VECTOR_INLINE Ints stock_biome_of(const ClimateRules *climate, Floats temperature,
                                  Floats humidity) {
    Ints row = -(temperature >= climate->cold_below) - (temperature > climate->hot_above);
    return row * 3 - (humidity >= climate->dry_below) - (humidity > climate->wet_above);
}

/* An added biome's relief starts to show this far outside it. */
#define BIOME_FRINGE 0.1F

/* How far within an added biome the points lie; negative outside it. Beyond its fringe, no more
 * than that is told. */
VECTOR_INLINE Floats depth_in_biome(const Landscape *land, int biome, const Points *points,
                                    Floats temperature, Floats humidity) {
    const BiomeRange *range = &land->rules.biomes[biome].range;
    Floats depth =
        lesser(lesser(temperature - range->temperature.min, range->temperature.max - temperature),
               lesser(humidity - range->humidity.min, range->humidity.max - humidity));
    if (!range->is_patchy || !any_octet((Octets)(depth > -BIOME_FRINGE))) {
        return depth;
    }
    return lesser(depth, (noise_at(&land->patches[biome], points) - range->patches_above) * 0.5F);
}

/* Of the added biomes that claim a point, the first has it. `fray` moves their borders. */
VECTOR_INLINE Ints biome_of(const Landscape *land, const Points *points, Floats temperature,
                            Floats humidity, Floats fray) {
    Ints biomes = stock_biome_of(&land->rules.climate, temperature, humidity);
    for (int biome = land->rules.biome_count - 1; biome >= BIOME_COUNT; biome--) {
        Floats depth = depth_in_biome(land, biome, points, temperature, humidity);
        biomes = choose_ints(depth > clamped(fray, -BIOME_FRINGE, BIOME_FRINGE), all_ints(biome),
                             biomes);
    }
    return biomes;
}
