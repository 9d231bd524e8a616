/* The far land of a running world. It is made as it is asked for, when the workers have nothing
 * else to do, and made anew when what is built there changes. Call from the loop thread. */
#pragma once

#include "server/far/products.h"
#include "server/sim/sim.h"

typedef struct FarEntry FarEntry;

/* Holds are counted, and pin no more than the entry. The key's area touches the world. */
FarEntry *far_hold(Sim *sim, FarForm form, FarKey key);
void far_release(Sim *sim, FarEntry *entry);

/* The payload, which lasts until the world next advances; or NULL, and it is then made. It may lack
 * its bytes if its hash is `known`. It has all that was on disk a few seconds ago. */
const Payload *far_ask(Sim *sim, FarEntry *entry, uint64_t known);

/* While this is set, no work for the map starts. */
void far_pause_map(Sim *sim, bool is_paused);

typedef struct {
    uint64_t made;
    size_t cache_bytes;
} FarStats;

FarStats far_stats(const Sim *sim);
