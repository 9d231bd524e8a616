/* An allowance for each of any number of keys. Only those that are partly spent take memory. */
#pragma once

#include "base/allowance.h"
#include "base/map.h"

/* While this many are partly spent, further keys share one allowance. */
enum { ALLOWANCES_MAX = 1 << 16 };

/* Set `rate` and a secret `salt` in a zeroed one. */
typedef struct {
    Rate rate;
    uint64_t salt;
    Map by_key;
    Allowance shared;
    uint64_t swept_at;
} Allowances;

bool allowances_spend(Allowances *allowances, uint64_t key, uint64_t now);
void allowances_free(Allowances *allowances);
