/* A limit on a rate that allows bursts. Time is in whatever unit the caller counts. */
#pragma once

#include <stdbool.h>

#include "base/numbers.h"

/* `burst` at once, and then `count` in each `period`. */
typedef struct {
    uint64_t burst, count, period;
} Rate;

/* A zeroed one has its whole burst left. */
typedef struct {
    uint64_t spent_until; /* times rate.count */
} Allowance;

static inline bool allowance_is_whole(Allowance allowance, Rate rate, uint64_t now) {
    return allowance.spent_until <= now * rate.count;
}

/* False, with nothing spent, if that much is not left. */
static inline bool allowance_spend(Allowance *allowance, Rate rate, uint64_t now, uint64_t amount) {
    uint64_t until = MAX_OF(allowance->spent_until, now * rate.count) + amount * rate.period;
    bool allowed = until <= now * rate.count + rate.burst * rate.period;
    allowance->spent_until = allowed ? until : allowance->spent_until;
    return allowed;
}
