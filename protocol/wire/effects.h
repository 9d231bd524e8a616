/* Sounds and bursts of particles, which a mod starts and a client plays out by itself. */
#pragma once

#include "protocol/voxel/block_table.h"

enum {
    EFFECT_VOLUME_MAX = 400, /* in hundredths; above 100 a sound carries further */
    EFFECT_HEARING_BLOCKS = 20,
    EFFECT_SIGHT_BLOCKS = 64,
    PARTICLES_MAX = 256,
    PARTICLES_MS_MIN = 50,
    PARTICLES_MS_MAX = 10000,
    /* In blocks: of a spread, and of a speed or the gravity in a second. */
    PARTICLES_LENGTH_MAX = 64,
    PARTICLES_SIZE_MAX = 4,
};

/* Lengths are in UNITs. */
typedef struct {
    char name[BLOCK_WORD_MAX + 1];
    bool is_placed;
    int64_t place[3], volume, pitch;
} SoundMessage;

typedef struct {
    int64_t place[3], count, tile, colour;
    int64_t spread[3], velocity[3], scatter, gravity, ms, size;
} ParticlesMessage;
