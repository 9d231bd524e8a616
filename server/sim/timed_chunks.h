/* The ticking chunks that have timers, and when the first in each is due. */
#pragma once

#include "base/list.h"
#include "base/map.h"
#include "server/sim/sim.h"

typedef struct {
    ChunkPos position;
    uint64_t due_tick; /* none is due sooner */
    ListLink turn;
} TimedChunk;

/* A zeroed one is empty. */
typedef struct {
    Map by_position;
    List turns;
} TimedChunks;

/* NULL if it is not among them. */
TimedChunk *timed_chunks_find(const TimedChunks *chunks, ChunkPos position);
/* Notes a timer, if the chunk ticks. A tick of UINT64_MAX stands for none. */
void timed_chunks_add(TimedChunks *chunks, const Sim *sim, ChunkPos position, uint64_t due_tick);
void timed_chunks_remove(TimedChunks *chunks, ChunkPos position);
/* Those that are due by that tick, in turn. The caller frees the list. */
ChunkList timed_chunks_due(const TimedChunks *chunks, uint64_t tick);
void timed_chunks_free(TimedChunks *chunks);
