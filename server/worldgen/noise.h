/* The constants of a seeded sum of gradient noise. kernel/sampling.h evaluates it. */
#pragma once

#include "server/content/generation/worldgen_rules.h"

enum { NOISE_FRACTION_BITS = 16, NOISE_FRACTION_MASK = (1 << NOISE_FRACTION_BITS) - 1 };

/* From 0 to 1, with no slope or curvature at either end. Takes scalars and vectors. */
#define EASED(t) ((t) * (t) * (t) * ((t) * ((t)*6 - 15) + 10))

/* Columns map to the lattice in fixed point, so the far lands are as exact as the origin. Each
 * octave's lattice is turned and shifted in its own way, which hides the grid. */
typedef struct {
    int32_t cosine, sine; /* lattice steps a block */
    int64_t shift_u, shift_v;
    uint32_t seed;
    float weight;
} Octave;

typedef struct {
    int count;
    Octave octaves[OCTAVES_MAX];
} Noise;

/* With mean 0 and standard deviation 1. `stream` tells the noises of one seed apart. */
Noise noise_create(const NoiseRules *rules, int64_t seed, int stream);

/* Noise in three dimensions is sampled at every fourth y, and is linear between. */
enum { RUNG_HEIGHT = 4, RUNGS = CHUNK_HEIGHT / RUNG_HEIGHT + 1 };

/* How much the lattice's planes below and above a sample count in it. */
typedef struct {
    int plane_above;
    float below, below_slope, above, above_slope;
} Rung;

typedef struct {
    Noise flat;
    Rung rungs[OCTAVES_MAX][RUNGS];
} SolidNoise;

/* Its shapes are wider than they are tall. */
SolidNoise solid_noise_create(const NoiseRules *rules, int64_t seed, int stream);
