#include "server/tools/map_strips.h"

typedef struct {
    Job job;
    MapStrips *strips;
    FarMaking making;
    bool was_read;
    Error error;
} TileJob;

static void run(Job *base, Worker *worker) {
    TileJob *job = (TileJob *)base;
    RowChanges unsaved = {0}; /* a tool only reads */
    job->was_read =
        far_making_advance(&job->making, worker, &(int){INT32_MAX}, &unsaved, &job->error);
    row_changes_free(&unsaved);
}

static void finish(Job *base) {
    TileJob *job = (TileJob *)base;
    MapStrips *strips = job->strips;
    int32_t west = job->making.draft.key.x * FAR_EDGE,
            first = MAX_OF(west, strips->samples.first.x),
            count = MIN_OF(west + FAR_EDGE - 1, strips->samples.last.x) - first + 1;
    for (int z = 0; z < FAR_EDGE; z++) {
        memcpy(&strips->rows[z * map_strips_width(strips) + first - strips->samples.first.x],
               &job->making.draft.tile.samples[z * FAR_EDGE + first - west],
               (size_t)count * sizeof(FarSample));
    }
    if (!job->was_read) {
        strips->has_failed = true;
        strips->error = job->error;
    }
    free(job);
}

static void fill(MapStrips *strips, int32_t tile_z) {
    strips->tile_z = tile_z;
    strips->is_filled = true;
    for (int64_t x = floor_divide(strips->samples.first.x, FAR_EDGE);
         x * FAR_EDGE <= strips->samples.last.x; x++) {
        if (!pool_has_room(strips->pool)) {
            pool_collect(strips->pool, true);
        }
        TileJob *job = NEW(TileJob);
        job->job = (Job){run, finish};
        job->strips = strips;
        job->making.draft.key = (FarKey){strips->level, (int32_t)x, tile_z};
        pool_submit(strips->pool, &job->job);
    }
    while (pool_collect(strips->pool, true)) {
    }
}

const FarSample *map_strips_row(MapStrips *strips, int32_t z, Error *error) {
    if (!strips->pool && !(strips->pool = pool_start(strips->setup, (Wake){0}, error))) {
        return NULL;
    }
    int32_t tile_z = (int32_t)floor_divide(z, FAR_EDGE), width = map_strips_width(strips);
    if (!strips->rows) {
        strips->rows = memory_zeroed((size_t)width * FAR_EDGE, sizeof(FarSample));
    }
    if (!strips->is_filled || tile_z != strips->tile_z) {
        fill(strips, tile_z);
    }
    *error = strips->error;
    return strips->has_failed ? NULL : &strips->rows[(z - tile_z * FAR_EDGE) * width];
}

void map_strips_free(MapStrips *strips) {
    if (strips->pool) {
        pool_stop(strips->pool);
    }
    free(strips->rows);
}
