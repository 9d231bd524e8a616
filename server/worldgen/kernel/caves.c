/* Winding tunnels where two noises are both near 0, and caverns where a third is high. */
#include "server/worldgen/kernel/entries.h"
#include "server/worldgen/kernel/sampling.h"

/* The noise is sampled at every fourth y, and is linear between. */
enum { SAMPLE_STEP = 4, SAMPLES_MAX = CHUNK_HEIGHT / SAMPLE_STEP + 1, LOWEST_CAVE = 3 };

static void sample_upward(const Noise *noise, const Points *points, int count, Floats *samples) {
    const uint32_t prime_y = 0xC2B2AE3DU;
    memset(samples, 0, (size_t)count * sizeof *samples);
    for (const Octave *octave = noise->octaves; octave < noise->octaves + noise->count; octave++) {
        LatticeSpot spot = find_in_lattice(octave, points);
        Plane below = plane_at(&spot, octave->seed), above = below;
        int32_t level = -1;
        for (int i = 0; i < count; i++) {
            int32_t fixed = i * SAMPLE_STEP * octave->rise + octave->shift_y;
            for (; level < fixed >> NOISE_FRACTION_BITS; level++) {
                below = above;
                above = plane_at(&spot, octave->seed + (uint32_t)(level + 2) * prime_y);
            }
            float y = (float)(fixed & NOISE_FRACTION_MASK) / (1 << NOISE_FRACTION_BITS);
            samples[i] += blend(below.value + below.slope * y, above.value + above.slope * (y - 1),
                                all_floats(EASED(y))) *
                          octave->weight;
        }
    }
}

/* Turns the cavern noise into the square of the width of the tunnels, in place. They narrow where
 * it is low, swell toward a cavern, and close toward the bedrock. */
static void find_widths(const WorldgenRules *rules, int count, Floats *samples) {
    float usual = rules->caves.tunnel_width * rules->caves.tunnel_width;
    for (int i = 0; i < count; i++) {
        int y = i * SAMPLE_STEP;
        float shallowness = (float)MIN_OF(y, rules->sea_level) / (float)rules->sea_level;
        float floor = (float)MAX_OF(10 - y, 0) * 0.16F;
        Floats cavern =
            samples[i] - (rules->caves.caverns_above + shallowness * 0.8F - 0.4F + floor);
        Floats swell = greater(cavern + 0.25F, all_floats(0));
        samples[i] =
            usual * (clamped(samples[i] * 0.35F + 1, 0.35F, 1.6F) - floor) + swell * swell * 9;
    }
}

static void carve_columns(const Landscape *land, const Points *points, const uint8_t *cave_top,
                          int column, Hollows *hollows) {
    Ints top = {0};
    int highest = 0;
    for (int lane = 0; lane < LANES; lane++) {
        top[lane] = cave_top[lane];
        highest = MAX_OF(highest, cave_top[lane]);
    }
    int bytes = highest / 8 + 1, count = bytes * 8 / SAMPLE_STEP + 1;
    Floats first[SAMPLES_MAX], second[SAMPLES_MAX], widths[SAMPLES_MAX];
    sample_upward(&land->noises[NOISE_TUNNELS], points, count, first);
    sample_upward(&land->second_tunnels, points, count, second);
    sample_upward(&land->noises[NOISE_CAVERNS], points, count, widths);
    find_widths(&land->rules, count, widths);
    for (int byte = 0; byte < bytes; byte++) {
        Ints bits = {0};
#pragma GCC unroll 8
        for (int bit = 0; bit < 8; bit++) {
            int i = byte * (8 / SAMPLE_STEP) + bit / SAMPLE_STEP;
            Floats share = all_floats((float)(bit % SAMPLE_STEP) / SAMPLE_STEP);
            Floats a = blend(first[i], first[i + 1], share),
                   b = blend(second[i], second[i + 1], share);
            Ints hollow = a * a + b * b < blend(widths[i], widths[i + 1], share);
            bits |= hollow & (top >= byte * 8 + bit) & 1 << bit;
        }
        store_narrowed(&hollows->bits[byte][column], byte ? bits : bits & -(1 << LOWEST_CAVE));
    }
}

void KERNEL(carve_caves)(const Landscape *land, ChunkPos position, const Relief *relief,
                         Hollows *hollows) {
    for (int column = 0; column < CHUNK_COLUMNS; column += LANES) {
        Ints index = counting_from(column);
        Points points = {area_of_chunk(position).min, index & (CHUNK_EDGE - 1), index / CHUNK_EDGE};
        carve_columns(land, &points, &relief->cave_top[column], column, hollows);
    }
}
