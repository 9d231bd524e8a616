/* The constants of a seeded sum of gradient noise. kernel/sampling.h evaluates it. */
#pragma once

#include "server/content/worldgen_rules.h"

enum { NOISE_FRACTION_BITS = 16 };

/* Columns map to the lattice in fixed point, so the far lands are as exact as the origin. Each
 * octave's lattice is turned and shifted in its own way, which hides the grid. */
typedef struct {
    int32_t cosine, sine, rise; /* lattice steps a block */
    int64_t shift_u, shift_v;
    int32_t shift_y;
    uint32_t seed;
    float weight;
} Octave;

typedef struct {
    int count;
    Octave octaves[OCTAVES_MAX];
} Noise;

/* With mean 0 and standard deviation 1. `stream` tells the noises of one seed apart. */
Noise noise_create(const NoiseRules *rules, int64_t seed, int stream);
