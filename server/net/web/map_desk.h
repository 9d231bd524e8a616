/* Answers the map's errands, on the loop thread. */
#pragma once

#include "server/net/web/errand.h"
#include "server/sim/sim.h"

/* A zeroed one is ready. */
typedef struct {
    List waiting; /* for the workers; at most ERRANDS_MAX */
    Buffer live;  /* as of that tick */
    uint64_t live_tick, live_hash;
} MapDesk;

/* Returns one that has its answer by now, or NULL. Call it until then, after adding to `waiting`.
 */
Errand *map_desk_next_answered(MapDesk *desk, Sim *sim);
/* What still waits is left to the HTTP thread, and its holds end with the world. */
void map_desk_free(MapDesk *desk);
