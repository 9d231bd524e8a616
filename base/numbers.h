/* Integer helpers that behave the same on both sides of zero. */
#pragma once

#include <stdint.h>

#define MIN_OF(a, b) ((a) < (b) ? (a) : (b))
#define MAX_OF(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN_OF(MAX_OF(value, low), high)
/* -1, 0 or 1, as qsort wants it. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Rounds down. `divisor` is positive. */
static inline int64_t floor_divide(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

/* A bijection that spreads every input bit over the result. The generator's output depends on it.
 */
static inline uint64_t mix_bits(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31);
}

/* The next number of a quick, seeded sequence. Not for secrets. */
static inline uint64_t next_random(uint64_t *state) {
    *state += 0x9E3779B97F4A7C15U;
    return mix_bits(*state);
}
