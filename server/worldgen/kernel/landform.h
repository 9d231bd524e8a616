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

void KERNEL(sample_landform)(const Landscape *land, ChunkPos position, Landform *landform);

VECTOR_INLINE Ints biome_of(const ClimateRules *climate, Floats temperature, Floats humidity) {
    Ints row = -(temperature >= climate->cold_below) - (temperature > climate->hot_above);
    return row * 3 - (humidity >= climate->dry_below) - (humidity > climate->wet_above);
}
