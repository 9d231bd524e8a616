/* The inside of the world, shared by the files of this folder. */
#pragma once

#include "server/world/edits.h"
#include "server/world/station_store.h"

typedef enum { STAGE_NONE, STAGE_TERRAIN, STAGE_POPULATED } Stage;

/* The kinds of job that a slot can have, one of each at a time. */
typedef enum { TASK_STAGE, TASK_BLOCKS, TASK_MESH, TASK_COUNT } TaskKind;

typedef struct {
    ListLink queued;
    TaskKind kind;
    bool running;
} Task;

typedef struct {
    Payload payload;
    uint64_t wanted_revision;
    ListLink cached; /* while it has bytes that nobody waits for */
} PayloadSlot;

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

    PayloadSlot blocks, mesh;
    /* Of the last mesh made. They outlast its bytes, so that viewers can still get a patch. */
    uint64_t section_hashes[CHUNK_SECTIONS], hashed_revision;

    ListLink cached; /* while nothing holds it and it is saved */
    size_t cached_bytes;

    uint64_t unsaved_revision; /* 0 once all is on disk */
    ListLink to_save;          /* while it has changes that are in no batch */

    ListLink changed; /* while viewers have not been told */
    ARRAY(uint16_t) changed_cells;
    BlockPos changed_low, changed_high;
    bool changed_machines, changed_drops;
} Slot;

struct World {
    const Setup *setup;
    WorldLimits limits;
    WorldStats stats;
    Damage damage;
    Pool *pool;
    Map slots;
    size_t failed_slots;
    uint64_t clock; /* the source of revisions */

    List queues[PRIORITY_LAST + 1];     /* bounded by the holds */
    List cached_slots, cached_payloads; /* least recently used first */
    List to_save[URGENCY_COUNT], changed;

    List changed_stations;
    RowChanges removed_rows;
    /* A hold for each change to a station, until it is on disk; the oldest are in the batch. */
    ARRAY(ChunkPos) pins;
    size_t pins_in_flight;
};

static inline Slot *slot_at(const World *world, ChunkPos position) {
    return map_get(&world->slots, chunk_key(position));
}

/* Puts the slot's tasks in or out of the queues, and the slot and its payloads in or out of the
 * caches. Call after anything about it has changed. */
void slot_review(World *world, Slot *slot);
void slot_review_neighbours(World *world, ChunkPos position);

/* edits.c: returns the chunk to change in a way that viewers do not see. */
Chunk *slot_change_unseen(World *world, Slot *slot, Urgency urgency);

/* station_store.c */
Station *slot_put_station(World *world, Slot *slot, const StationRow *row);
void stations_fill_batch(World *world, SaveBatch *batch);
void stations_settle_batch(World *world, const SaveBatch *batch);

/* cache.c */
void cache_review(World *world, Slot *slot);
/* Replaces the slot's payload, and takes its buffers. */
void cache_put_payload(World *world, PayloadSlot *slot, Payload payload);
void cache_trim(World *world);
void slot_free(Slot *slot);

/* Each makes the job for a task that is ready. */
Job *stage_job_create(World *world, Slot *slot);
Job *blocks_job_create(World *world, Slot *slot);
Job *mesh_job_create(World *world, Slot *slot);
