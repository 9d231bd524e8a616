/* The jobs that take a chunk to its next stage. */
#include "server/report/log.h"
#include "server/world/slot.h"
#include "storage/chunk_rows.h"

typedef struct {
    Job job;
    World *world;
    Slot *slot; /* for the loop thread alone */
    ChunkPos position;
    Chunk *chunk;
    StationRows stations;
    Stage reached;
    Surface *surface;
    char *failure;
    const Surface *surfaces[NEIGHBOURHOOD];
} StageJob;

static bool read_stored(Worker *worker, StageJob *job, Error *error) {
    const Setup *setup = worker->setup;
    if (!setup->path) {
        return true;
    }
    if (!worker->reader) {
        worker->reader = database_open(setup->path, false, error);
    }
    return worker->reader &&
           chunk_row_read(worker->reader, job->position,
                          (IdCounts){setup->content.blocks.count, setup->content.items.count},
                          &job->chunk, &job->stations, error);
}

static void run_terrain(Job *base, Worker *worker) {
    StageJob *job = (StageJob *)base;
    Error error;
    if (!read_stored(worker, job, &error)) {
        job->failure = text_copy(error.message);
    } else if (job->chunk) {
        job->reached = STAGE_POPULATED;
    } else {
        job->reached = STAGE_TERRAIN;
        job->chunk = chunk_create();
    }
    /* Neighbours need the surface even when this chunk cannot be read. */
    job->surface = NEW(Surface);
    generate_terrain(worker->setup->generator, job->position,
                     job->reached == STAGE_TERRAIN ? job->chunk : NULL, job->surface);
}

static void run_populate(Job *base, Worker *worker) {
    StageJob *job = (StageJob *)base;
    generate_features(worker->setup->generator, job->position, job->surfaces, job->chunk);
    job->reached = STAGE_POPULATED;
}

static void take_result(StageJob *job) {
    Slot *slot = job->slot;
    slot->tasks[TASK_STAGE].running = false;
    slot->stage = job->reached;
    slot->chunk = job->chunk;
    job->world->stats.chunks_loaded += job->reached == STAGE_POPULATED;
    slot_review_neighbours(job->world, job->position);
}

static void finish_terrain(Job *base) {
    StageJob *job = (StageJob *)base;
    if (job->slot->surface) { /* from a try that failed; other jobs may be reading it */
        free(job->surface);
    } else {
        job->slot->surface = job->surface;
        if (job->failure) {
            log_line(LOG_ERROR, "%s", job->failure);
        }
    }
    for (size_t i = 0; i < job->stations.count && !job->failure; i++) {
        slot_put_station(job->world, job->slot, &job->stations.items[i]);
    }
    ARRAY_FREE(&job->stations);
    job->slot->failure = job->failure;
    job->world->failed_slots += job->failure != NULL;
    take_result(job);
    world_release(job->world, job->position, NEED_SURFACE);
    free(job);
}

static void finish_populate(Job *base) {
    StageJob *job = (StageJob *)base;
    job->world->stats.chunks_generated++;
    take_result(job);
    world_release(job->world, job->position, NEED_CHUNK);
    free(job);
}

Job *stage_job_create(World *world, Slot *slot) {
    StageJob *job = NEW(StageJob);
    *job = (StageJob){{run_terrain, finish_terrain}, world, slot, slot->position};
    if (slot->stage == STAGE_TERRAIN) {
        job->job = (Job){run_populate, finish_populate};
        job->chunk = slot->chunk;
        slot->chunk = NULL;
        for (int i = 0; i < NEIGHBOURHOOD; i++) {
            job->surfaces[i] = world_surface(world, chunk_neighbour(slot->position, i));
        }
    }
    world_hold(world, slot->position, job->chunk ? NEED_CHUNK : NEED_SURFACE, PRIORITY_LAST);
    return &job->job;
}
