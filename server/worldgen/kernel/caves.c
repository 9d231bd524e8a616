/* Winding tunnels where two noises are both near 0, and caverns where a third is high. */
#include "server/worldgen/kernel/entries.h"
#include "server/worldgen/kernel/sampling.h"

enum { LOWEST_CAVE = 3 };

static void sample_upward(const SolidNoise *noise, const Points *points, int count,
                          Floats *samples) {
    const uint32_t prime_y = 0xC2B2AE3DU;
    for (int index = 0; index < noise->flat.count; index++) {
        const Octave *octave = &noise->flat.octaves[index];
        LatticeSpot spot = find_in_lattice(octave, points);
        Plane below = {0}, above = plane_at(&spot, octave->seed);
        for (int i = 0, planes = 1; i < count; i++) {
            const Rung *rung = &noise->rungs[index][i];
            for (; planes <= rung->plane_above; planes++) {
                below = above;
                above = plane_at(&spot, octave->seed + (uint32_t)planes * prime_y);
            }
            Floats value = (below.value * rung->below + below.slope * rung->below_slope) +
                           (above.value * rung->above + above.slope * rung->above_slope);
            samples[i] = index ? samples[i] + value : value;
        }
    }
}

/* Turns the cavern noise into the square of the width of the tunnels, in place. They narrow where
 * it is low, swell toward a cavern, and close toward the bedrock. */
static void find_widths(const WorldgenRules *rules, int count, Floats *samples) {
    float usual = rules->caves.tunnel_width * rules->caves.tunnel_width;
    for (int i = 0; i < count; i++) {
        int y = i * RUNG_HEIGHT;
        float shallowness = (float)y / (float)rules->sea_level;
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
    int bytes = highest / 8 + 1, count = bytes * 8 / RUNG_HEIGHT + 1;
    Floats first[RUNGS], second[RUNGS], widths[RUNGS];
    sample_upward(&land->tunnels[0], points, count, first);
    sample_upward(&land->tunnels[1], points, count, second);
    sample_upward(&land->caverns, points, count, widths);
    find_widths(&land->rules, count, widths);
    for (int byte = 0; byte < bytes; byte++) {
        Ints bits = {0};
#pragma GCC unroll 8
        for (int bit = 0; bit < 8; bit++) {
            int i = byte * (8 / RUNG_HEIGHT) + bit / RUNG_HEIGHT;
            Floats share = all_floats((float)(bit % RUNG_HEIGHT) / RUNG_HEIGHT);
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
