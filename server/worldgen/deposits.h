/* Minerals that crop out at mountain edges, and oil fields. Safe on any thread; no chunk is made.
 */
#pragma once

#include "server/content/generation/worldgen_rules.h"
#include "server/worldgen/cache.h"
#include "server/worldgen/generator.h"

typedef struct {
    BlockId block;
    bool is_oil;
    uint64_t rank; /* of two proposals that are too close, the higher stays */
    int count;
    BlockPos tops[DEPOSIT_COLUMNS_MAX]; /* the top block of each column, the centre's first */
    uint8_t depths[DEPOSIT_COLUMNS_MAX];
} Deposit;

typedef ARRAY(Deposit) Deposits;

static inline Column deposit_column(const Deposit *deposit, int index) {
    return (Column){deposit->tops[index].x, deposit->tops[index].z};
}

bool deposit_reaches(const Deposit *deposit, Area area);
/* The deposits that are really placed and have a column in the area. The caller frees them. */
Deposits deposits_in(const Generator *generator, Area area);

/* The list of a cell's proposals, for the generator's cache. */
CacheMaker deposits_propose;
