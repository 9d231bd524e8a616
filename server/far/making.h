/* Makes a far tile on a worker: the generator's land, corrected by what is stored. */
#pragma once

#include "server/world/worker.h"
#include "server/worldgen/far_land.h"
#include "storage/db/row_changes.h"

/* Past this level, nothing that players build fills a sample. */
enum { FAR_BUILD_LEVEL_MAX = HORIZON_LEVEL_MAX };

/* Set the draft's key in a zeroed one. */
typedef struct {
    FarDraft draft;
    bool has_begun;
    ChunkList lacking; /* stored chunks that are yet to be looked at */
} FarMaking;

static inline bool far_making_is_done(const FarMaking *making) {
    return making->has_begun && !making->lacking.count;
}

/* A stored chunk takes long to look at, so it does no more than `*looks`, and counts those down.
 * What it finds goes into `rows`, for next time. If the world cannot be read, the result is false,
 * and the tile is done without the rest. */
bool far_making_advance(FarMaking *making, Worker *worker, int *looks, RowChanges *rows,
                        Error *error);
void far_making_free(FarMaking *making);
