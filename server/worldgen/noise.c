#include "server/worldgen/noise.h"

#include "server/worldgen/dice.h"

/* Of one octave whose gradients have parts from -1 to 1. */
static const double octave_deviation = 0.204;
/* Gradients come as 32-bit integers. */
static const double gradient_scale = 2147483648.0;

/* Right triangles, whose angles need no trigonometry. */
static const struct {
    int32_t along, across, length;
} turns[OCTAVES_MAX] = {{4, 3, 5},   {5, 12, 13},  {24, 7, 25}, {8, 15, 17},
                        {40, 9, 41}, {20, 21, 29}, {12, 5, 13}, {28, 45, 53}};

/* For 1 to OCTAVES_MAX. */
static double square_root(double value) {
    double root = 1;
    for (int i = 0; i < 8; i++) {
        root = (root + value / root) / 2;
    }
    return root;
}

Noise noise_create(const NoiseRules *rules, int64_t seed, int stream) {
    double weights[OCTAVES_MAX], variance = 0;
    for (int i = 0; i < rules->octaves; i++) {
        weights[i] = i ? weights[i - 1] * rules->gain : 1;
        variance += weights[i] * weights[i];
    }
    double scale = 1 / (square_root(variance) * octave_deviation * gradient_scale);

    Noise noise = {.count = rules->octaves};
    for (int i = 0; i < noise.count; i++) {
        Dice dice = dice_for(seed, PURPOSE_NOISE, (GridPos){stream, i});
        Octave *octave = &noise.octaves[i];
        int turn = (i + stream) % OCTAVES_MAX;
        int32_t cycle = 1 << (NOISE_FRACTION_BITS + i);
        octave->cosine = cycle * turns[turn].along / (turns[turn].length * rules->wavelength);
        octave->sine = cycle * turns[turn].across / (turns[turn].length * rules->wavelength);
        octave->shift_u = (int64_t)(dice_bits(&dice) >> 16);
        octave->shift_v = (int64_t)(dice_bits(&dice) >> 16);
        octave->seed = (uint32_t)dice_bits(&dice);
        octave->weight = (float)(weights[i] * scale);
    }
    return noise;
}

SolidNoise solid_noise_create(const NoiseRules *rules, int64_t seed, int stream) {
    SolidNoise noise = {noise_create(rules, seed, stream)};
    for (int i = 0; i < noise.flat.count; i++) {
        const Octave *octave = &noise.flat.octaves[i];
        int32_t rise = (7 << (NOISE_FRACTION_BITS + i)) / (4 * rules->wavelength);
        for (int rung = 0; rung < RUNGS; rung++) {
            int32_t fixed =
                rung * RUNG_HEIGHT * rise + (int32_t)(octave->seed & NOISE_FRACTION_MASK);
            float y = (float)(fixed & NOISE_FRACTION_MASK) / (1 << NOISE_FRACTION_BITS);
            float above = EASED(y) * octave->weight, below = octave->weight - above;
            noise.rungs[i][rung] = (Rung){(fixed >> NOISE_FRACTION_BITS) + 1, below, below * y,
                                          above, above * (y - 1)};
        }
    }
    return noise;
}
