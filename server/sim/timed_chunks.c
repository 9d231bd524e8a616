#include "server/sim/timed_chunks.h"

#include "server/sim/ticking.h"

TimedChunk *timed_chunks_find(const TimedChunks *chunks, ChunkPos position) {
    return map_get(&chunks->by_position, chunk_key(position));
}

void timed_chunks_add(TimedChunks *chunks, const Sim *sim, ChunkPos position, uint64_t due_tick) {
    TimedChunk *chunk = timed_chunks_find(chunks, position);
    if (chunk) {
        chunk->due_tick = MIN_OF(chunk->due_tick, due_tick);
    } else if (due_tick != UINT64_MAX && chunk_is_ticking(sim, position)) {
        chunk = NEW(TimedChunk);
        *chunk = (TimedChunk){position, due_tick};
        map_put(&chunks->by_position, chunk_key(position), chunk);
        list_append(&chunks->turns, &chunk->turn);
    }
}

void timed_chunks_remove(TimedChunks *chunks, ChunkPos position) {
    TimedChunk *chunk = map_remove(&chunks->by_position, chunk_key(position));
    if (chunk) {
        list_remove(&chunk->turn);
        free(chunk);
    }
}

ChunkList timed_chunks_due(const TimedChunks *chunks, uint64_t tick) {
    ChunkList due = {0};
    for (const ListLink *link = chunks->turns.first; link; link = link->next) {
        const TimedChunk *chunk = LIST_OWNER(link, TimedChunk, turn);
        if (chunk->due_tick <= tick) {
            ARRAY_PUSH(&due, chunk->position);
        }
    }
    return due;
}

void timed_chunks_free(TimedChunks *chunks) {
    MAP_FREE_WITH(&chunks->by_position, free);
}
