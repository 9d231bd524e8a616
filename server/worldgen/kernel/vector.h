/* Vectors as wide as this build's registers. A comparison gives -1 in the lanes where it holds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define VECTOR_INLINE static inline __attribute__((always_inline))

enum { LANES = VECTOR_BYTES / 4, LANES_MAX = 16 };

typedef float Floats __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t Ints __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t Hashes __attribute__((vector_size(VECTOR_BYTES)));
typedef uint8_t Octets __attribute__((vector_size(VECTOR_BYTES)));

VECTOR_INLINE Floats load_floats(const float *from) {
    Floats vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

VECTOR_INLINE Ints load_ints(const int32_t *from) {
    Ints vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

VECTOR_INLINE Octets load_octets(const uint8_t *from) {
    Octets vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

VECTOR_INLINE void store_floats(float *to, Floats vector) {
    memcpy(to, &vector, sizeof vector);
}

VECTOR_INLINE void store_ints(int32_t *to, Ints vector) {
    memcpy(to, &vector, sizeof vector);
}

VECTOR_INLINE void store_octets(uint8_t *to, Octets vector) {
    memcpy(to, &vector, sizeof vector);
}

/* Keeps the low byte of each lane. */
VECTOR_INLINE void store_narrowed(uint8_t *to, Ints vector) {
    typedef uint8_t Narrow __attribute__((vector_size(LANES)));
    Narrow narrow = __builtin_convertvector(vector, Narrow);
    memcpy(to, &narrow, sizeof narrow);
}

/* `first`, `first` + 1, and so on. */
VECTOR_INLINE Ints counting_from(int32_t first) {
    static const int32_t steps[LANES_MAX] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_ints(steps) + first;
}

VECTOR_INLINE Floats all_floats(float value) {
    return value - (Floats){0};
}

VECTOR_INLINE Ints all_ints(int32_t value) {
    return (Ints){0} + value;
}

VECTOR_INLINE Octets all_octets(uint8_t value) {
    return (Octets){0} + value;
}

VECTOR_INLINE Floats to_floats(Ints vector) {
    return __builtin_convertvector(vector, Floats);
}

/* Rounds toward 0. The lanes must fit: instruction sets differ on those that do not. */
VECTOR_INLINE Ints to_ints(Floats vector) {
    return __builtin_convertvector(vector, Ints);
}

VECTOR_INLINE Ints choose_ints(Ints where, Ints then, Ints otherwise) {
    return (where & then) | (~where & otherwise);
}

VECTOR_INLINE Octets choose_octets(Octets where, Octets then, Octets otherwise) {
    return (where & then) | (~where & otherwise);
}

VECTOR_INLINE Floats choose(Ints where, Floats then, Floats otherwise) {
    return (Floats)choose_ints(where, (Ints)then, (Ints)otherwise);
}

VECTOR_INLINE Ints lesser_ints(Ints a, Ints b) {
    return choose_ints(a < b, a, b);
}

VECTOR_INLINE Ints greater_ints(Ints a, Ints b) {
    return choose_ints(a > b, a, b);
}

VECTOR_INLINE Floats lesser(Floats a, Floats b) {
    return choose(a < b, a, b);
}

VECTOR_INLINE Floats greater(Floats a, Floats b) {
    return choose(a > b, a, b);
}

VECTOR_INLINE Floats magnitude(Floats vector) {
    return (Floats)((Ints)vector & INT32_MAX);
}

VECTOR_INLINE Floats clamped(Floats vector, float low, float high) {
    return lesser(greater(vector, all_floats(low)), all_floats(high));
}

VECTOR_INLINE Floats blend(Floats from, Floats to, Floats share) {
    return from + (to - from) * share;
}

/* 0 up to `low`, 1 from `high`, and an S between. */
VECTOR_INLINE Floats smooth_step(Floats vector, float low, float high) {
    Floats t = clamped((vector - low) * (1 / (high - low)), 0, 1);
    return t * t * (3 - 2 * t);
}

VECTOR_INLINE bool any_octet(Octets vector) {
    uint64_t words[VECTOR_BYTES / 8], all = 0;
    memcpy(words, &vector, sizeof vector);
    for (int i = 0; i < VECTOR_BYTES / 8; i++) {
        all |= words[i];
    }
    return all != 0;
}
