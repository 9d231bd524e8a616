/* Gradient noise at a vector of columns. */
#pragma once

#include "server/worldgen/area.h"
#include "server/worldgen/kernel/vector.h"
#include "server/worldgen/noise.h"

/* Offsets are within 4096 of the origin. The noise does not depend on which origin is chosen. */
typedef struct {
    Column origin;
    Ints east, south;
} Points;

/* Where points lie in an octave's lattice. */
typedef struct {
    Hashes corners[4]; /* u changes fastest */
    Floats u, v;       /* from the first corner, 0 to 1 */
    Floats eased_u, eased_v;
} LatticeSpot;

VECTOR_INLINE Floats split_axis(int64_t origin, Ints offsets, Hashes *cell) {
    Ints fixed = offsets + (int32_t)(origin & NOISE_FRACTION_MASK);
    *cell = (Hashes)(fixed >> NOISE_FRACTION_BITS) + (uint32_t)(origin >> NOISE_FRACTION_BITS);
    return to_floats(fixed & NOISE_FRACTION_MASK) * (1.0F / (1 << NOISE_FRACTION_BITS));
}

VECTOR_INLINE LatticeSpot find_in_lattice(const Octave *octave, const Points *points) {
    const uint32_t prime_u = 0x9E3779B1U, prime_v = 0x85EBCA77U;
    int64_t x = points->origin.x, z = points->origin.z;
    int32_t cosine = octave->cosine, sine = octave->sine;
    LatticeSpot spot;
    Hashes u, v;
    spot.u = split_axis(x * cosine + z * sine + octave->shift_u,
                        points->east * cosine + points->south * sine, &u);
    spot.v = split_axis(z * cosine - x * sine + octave->shift_v,
                        points->south * cosine - points->east * sine, &v);
    spot.eased_u = EASED(spot.u);
    spot.eased_v = EASED(spot.v);
    u *= prime_u;
    v *= prime_v;
    spot.corners[0] = u ^ v;
    spot.corners[1] = (u + prime_u) ^ v;
    spot.corners[2] = u ^ (v + prime_v);
    spot.corners[3] = (u + prime_u) ^ (v + prime_v);
    return spot;
}

/* The noise on one horizontal plane of the lattice, and how it grows upward from there. */
typedef struct {
    Floats value, slope;
} Plane;

VECTOR_INLINE Plane corner_plane(Hashes corner, uint32_t seed, Floats u, Floats v) {
    Hashes hash = corner + seed;
    hash = (hash ^ hash >> 15) * 0x2C1B3C6DU;
    return (Plane){to_floats((Ints)hash) * u + to_floats((Ints)(hash << 8)) * v,
                   to_floats((Ints)(hash << 16))};
}

VECTOR_INLINE Plane blend_planes(Plane from, Plane to, Floats share) {
    return (Plane){blend(from.value, to.value, share), blend(from.slope, to.slope, share)};
}

VECTOR_INLINE Plane plane_at(const LatticeSpot *spot, uint32_t seed) {
    Floats u = spot->u, v = spot->v;
    Plane near = blend_planes(corner_plane(spot->corners[0], seed, u, v),
                              corner_plane(spot->corners[1], seed, u - 1, v), spot->eased_u);
    Plane far = blend_planes(corner_plane(spot->corners[2], seed, u, v - 1),
                             corner_plane(spot->corners[3], seed, u - 1, v - 1), spot->eased_u);
    return blend_planes(near, far, spot->eased_v);
}

static inline Floats noise_at(const Noise *noise, const Points *points) {
    Floats sum = {0};
    for (const Octave *octave = noise->octaves; octave < noise->octaves + noise->count; octave++) {
        LatticeSpot spot = find_in_lattice(octave, points);
        sum += plane_at(&spot, octave->seed).value * octave->weight;
    }
    return sum;
}
