/* The players and key-values whose rows are damaged. Each counts in the strictest way that it could
 * have, and is reported at the start. */
#pragma once

#include "server/sim/sim.h"

/* The texts are borrowed. A player's kind is "player". */
typedef struct {
    const char *kind, *name;
} DamagedRow;

typedef ARRAY(DamagedRow) DamagedRows;

/* The caller frees the array. */
DamagedRows damaged_rows(const Sim *sim);
/* What follows from it, in words. */
const char *damage_effect(DamagedRow row);
