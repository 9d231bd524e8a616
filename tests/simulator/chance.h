/* Choices from a seeded sequence. C leaves the order of a call's arguments open, so make one choice
 * a statement, or compilers would disagree on what a seed means. */
#pragma once

#include <stdbool.h>

#include "base/numbers.h"

/* Both ends are included. */
static inline int between(uint64_t *random, int low, int high) {
    return low + (int)(next_random(random) % (uint64_t)(high - low + 1));
}

static inline bool one_in(uint64_t *random, int count) {
    return between(random, 1, count) == 1;
}

#define ANY_OF(random, array) ((array)[between(random, 0, (int)COUNT_OF(array) - 1)])
