/* The 48-bit generator of java.util.Random, which village sites and layouts are defined by. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} JavaRandom;

static inline JavaRandom java_seeded(uint64_t seed) {
    return (JavaRandom){seed ^ 0x5DEECE66DU};
}

static inline uint32_t java_bits(JavaRandom *random, int count) {
    random->state = (random->state * 0x5DEECE66DU + 11) & ((UINT64_C(1) << 48) - 1);
    return (uint32_t)(random->state >> (48 - count));
}

static inline int java_below(JavaRandom *random, int limit) {
    int64_t value = java_bits(random, 31);
    if ((limit & (limit - 1)) == 0) {
        return (int)(limit * value >> 31);
    }
    while (value - value % limit + limit > INT64_C(1) << 31) {
        value = java_bits(random, 31);
    }
    return (int)(value % limit);
}

static inline int java_between(JavaRandom *random, int least, int most) {
    return least >= most ? least : least + java_below(random, most - least + 1);
}

static inline uint64_t java_wide(JavaRandom *random) {
    uint64_t high = java_bits(random, 32);
    return (high << 32) + (uint64_t)(int32_t)java_bits(random, 32);
}
