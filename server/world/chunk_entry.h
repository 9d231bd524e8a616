/* The inside of the world, shared by the files of this folder. */
#pragma once

#include "server/world/edits.h"
#include "server/world/station_store.h"

typedef enum { STAGE_NONE, STAGE_TERRAIN, STAGE_POPULATED } Stage;

/* The kinds of job that a chunk can have, one of each at a time. */
typedef enum { TASK_STAGE, TASK_BLOCKS, TASK_MESH, TASK_COUNT } TaskKind;

typedef struct {
    ListLink queued;
    TaskKind kind;
    bool running;
} Task;

/* The latest payload of one kind, and the revision that it should have. */
typedef struct {
    Payload payload;
    uint64_t wanted_revision;
    ListLink cached; /* while it has bytes that nobody waits for */
} PayloadState;

/* Everything about one chunk position. */
typedef struct {
    ChunkPos position;
    Stage stage;
    Chunk *chunk; /* NULL before the terrain stage, and while it is being populated */
    Surface *surface;
    Map stations; /* by cell */
    bool is_set_aside;
    char *failure; /* why storage could not be read */

    uint32_t holds[NEED_COUNT];
    uint8_t priorities[NEED_COUNT];
    Task tasks[TASK_COUNT];

    PayloadState blocks, mesh;
    /* Of the last mesh made. They outlast its bytes, so that viewers can still get a patch. */
    uint64_t section_hashes[CHUNK_SECTIONS], hashed_revision;

    ListLink cached; /* while nothing holds it and it is saved */
    size_t cached_bytes;

    uint64_t unsaved_revision; /* 0 once all is on disk */
    bool is_untouched;         /* its last change made it what the generator gives */
    ListLink to_save;          /* while it has changes that are in no batch */

    ARRAY(BlockOverride) lasting; /* for each cell that has a passing block */

    ListLink changed; /* while viewers have not been told */
    ARRAY(uint16_t) changed_cells, changed_data;
    BlockPos changed_low, changed_high;
    bool changed_machines, changed_working, changed_drops;
} ChunkEntry;

struct World {
    const Setup *setup;
    WorldLimits limits;
    WorldStats stats;
    Damage damage;
    Pool *pool;
    Map entries;
    size_t failed_entries;
    uint64_t clock; /* the source of revisions */

    List queues[PRIORITY_LAST + 1];       /* bounded by the holds */
    List cached_entries, cached_payloads; /* least recently used first */
    List to_save[URGENCY_COUNT], changed;

    List changed_stations;
    RowChanges removed_rows;
    /* A hold for each change to a station, until it is on disk; the oldest are in the batch. */
    ARRAY(ChunkPos) pins;
    size_t pins_in_flight;
};

static inline ChunkEntry *entry_at(const World *world, ChunkPos position) {
    return map_get(&world->entries, chunk_key(position));
}

/* schedule.c: puts the entry's tasks in or out of the queues, and the entry and its payloads in or
 * out of the caches. Call after anything about it has changed. */
void entry_review(World *world, ChunkEntry *entry);
void entry_review_neighbours(World *world, ChunkPos position);

/* edits.c: returns the chunk to change in a way that viewers do not see. */
Chunk *entry_change_unseen(World *world, ChunkEntry *entry, Urgency urgency);

/* station_store.c */
Station *entry_put_station(World *world, ChunkEntry *entry, const StationRow *row);

/* cache.c */
void cache_review(World *world, ChunkEntry *entry);
/* Replaces the payload, and takes the new one's buffers. */
void cache_put_payload(World *world, PayloadState *state, Payload payload);
void cache_trim(World *world);
void entry_free(ChunkEntry *entry);

/* Each makes the job for a task that is ready. */
Job *stage_job_create(World *world, ChunkEntry *entry);
Job *blocks_job_create(World *world, ChunkEntry *entry);
Job *mesh_job_create(World *world, ChunkEntry *entry);
