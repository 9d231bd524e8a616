/* The chunks in memory. A chunk is made only while something holds it, and stays while it is held
 * or unsaved; after that it is cached. Call from the loop thread. */
#pragma once

#include "protocol/motion/space.h"
#include "server/report/damage.h"
#include "server/world/pool.h"

typedef struct World World;

typedef enum {
    NEED_SURFACE, /* the terrain stage */
    NEED_CHUNK,   /* populated, or read from storage */
    NEED_AREA,    /* that of its eight neighbours too: what an edit or a payload needs */
    NEED_BLOCKS_PAYLOAD,
    NEED_MESH_PAYLOAD,
    NEED_COUNT
} Need;

/* Lower goes first: the distance in chunks from whoever waits. */
enum { PRIORITY_FIRST = 0, PRIORITY_LAST = 63 };

typedef struct {
    size_t chunk_cache_bytes; /* for chunks that nothing holds */
    size_t send_cache_bytes;  /* for payloads that nobody waits for */
} WorldLimits;

typedef struct {
    size_t chunks_loaded; /* populated and in memory */
    uint64_t chunks_generated, jobs_run, damaged_rows;
    size_t chunk_cache_bytes, send_cache_bytes;
} WorldStats;

/* A chunk compressed for sending, once for all viewers. */
typedef struct {
    uint64_t revision; /* 0 if there is none */
    Buffer whole;
    uint64_t hash; /* the content hash of `whole` */
    /* Of a mesh: the sections that differ from revision `base`; empty if none does. */
    uint64_t base;
    Buffer patch;
} Payload;

/* `setup` outlives the world. `wake` asks for a call of world_advance. */
World *world_create(const Setup *setup, WorldLimits limits, Wake wake, Error *error);
void world_destroy(World *world);

Generator *world_generator(const World *world);
WorldStats world_stats(const World *world);
/* All that has been met in the world file, by whoever read it. */
Damage *world_damage(World *world);
Space world_space(const World *world);

/* Holds are counted. Work that has not started when the last one goes is never done. */
void world_hold(World *world, ChunkPos position, Need need, int priority);
void world_release(World *world, ChunkPos position, Need need);

/* Takes in finished work, starts more, and trims the caches. With `wait` it blocks until some work
 * finishes. Returns whether any did; if it waited and none did, nothing is left to do. */
bool world_advance(World *world, bool wait);
/* Only starts work. */
void world_start_jobs(World *world);
/* Whether work on chunks waits for the workers. */
bool world_has_backlog(const World *world);
/* Runs a job of the caller's on the workers. */
void world_submit(World *world, Job *job);

/* Each is NULL until it is ready, and lasts until the world next advances or changes. */
const Chunk *world_chunk(const World *world, ChunkPos position);
const Surface *world_surface(const World *world, ChunkPos position);
/* The latest that was made, which may be older than the chunk. */
const Payload *world_payload(const World *world, ChunkPos position, Need need);

/* Brings the blocks where some players stand into the processor's cache. It changes nothing. */
enum { PREFETCH_MAX = 16 };
void world_prefetch(const World *world, const BlockPos *blocks, int count);

bool world_area_ready(const World *world, ChunkPos position);
/* Why it cannot be loaded, or NULL if nothing has gone wrong. */
const char *world_chunk_failure(const World *world, ChunkPos position);
const char *world_area_failure(const World *world, ChunkPos position);
/* Whether the chunk is a stand-in for one whose row is damaged. It must not be changed. */
bool world_is_set_aside(const World *world, ChunkPos position);
/* What clients are told is there: covered ore is stone. The area is ready. */
BlockId world_shown_block(const World *world, BlockPos block);
/* Tries again the reads that failed. */
void world_retry(World *world);

/* The revision that an up-to-date payload has. It grows with each change, and never goes back. */
uint64_t world_revision(const World *world, ChunkPos position, Need need);
