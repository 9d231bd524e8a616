#include "server/sim/ticking.h"

#include "server/sim/commits.h"
#include "storage/tables/forceload_rows.h"

enum { FORCED_PRIORITY = 8 };

typedef struct {
    ChunkPos position;
    uint32_t holds;
    uint64_t held_tick; /* the real one, of its first hold */
    ListLink loading;   /* until it starts to tick */
} TickingChunk;

typedef struct {
    Map chunks;
    List loading;
    ChunkList forced;
    bool is_paused;
} Ticking;

extern const Feature ticking_feature;

static Ticking *ticking_of(const Sim *sim) {
    return sim_state(sim, &ticking_feature);
}

bool chunk_is_ticking(const Sim *sim, ChunkPos position) {
    const TickingChunk *chunk = map_get(&ticking_of(sim)->chunks, chunk_key(position));
    return chunk && !chunk->loading.list;
}

size_t ticking_count(const Sim *sim) {
    return ticking_of(sim)->chunks.count;
}

bool ticking_is_loading(const Sim *sim, uint64_t held_by_tick) {
    for (const ListLink *link = ticking_of(sim)->loading.first; link; link = link->next) {
        const TickingChunk *chunk = LIST_OWNER(link, TickingChunk, loading);
        if (chunk->held_tick <= held_by_tick && !world_area_ready(sim->world, chunk->position) &&
            !world_area_failure(sim->world, chunk->position)) {
            return true;
        }
    }
    return false;
}

void ticking_visit(Sim *sim, void (*visit)(Sim *sim, ChunkPos position)) {
    size_t cursor = 0;
    for (const TickingChunk *chunk; (chunk = map_next(&ticking_of(sim)->chunks, &cursor));) {
        if (!chunk->loading.list) {
            visit(sim, chunk->position);
        }
    }
}

void ticking_hold(Sim *sim, ChunkPos position, int priority) {
    Ticking *ticking = ticking_of(sim);
    TickingChunk *chunk = map_get(&ticking->chunks, chunk_key(position));
    if (!chunk) {
        chunk = NEW(TickingChunk);
        chunk->position = position;
        chunk->held_tick = sim->real_tick;
        map_put(&ticking->chunks, chunk_key(position), chunk);
        list_append(&ticking->loading, &chunk->loading);
    }
    chunk->holds++;
    world_hold(sim->world, position, NEED_AREA, priority);
}

void ticking_release(Sim *sim, ChunkPos position) {
    Ticking *ticking = ticking_of(sim);
    TickingChunk *chunk = map_get(&ticking->chunks, chunk_key(position));
    if (--chunk->holds == 0) {
        if (!chunk->loading.list) {
            SIM_CALL_HOOK(sim, chunk_stopping, sim, position);
        }
        list_remove(&chunk->loading);
        free(map_remove(&ticking->chunks, chunk_key(position)));
    }
    world_release(sim->world, position, NEED_AREA);
}

void ticking_pause(Sim *sim, bool is_paused) {
    ticking_of(sim)->is_paused = is_paused;
}

bool ticking_is_paused(const Sim *sim) {
    return ticking_of(sim)->is_paused;
}

bool ticking_force(Sim *sim, ChunkPos position, bool forced) {
    ChunkList *list = &ticking_of(sim)->forced;
    size_t at = 0;
    while (at < list->count && !chunk_same(list->items[at], position)) {
        at++;
    }
    if (forced == (at < list->count)) {
        return false;
    }
    if (forced) {
        ARRAY_PUSH(list, position);
        ticking_hold(sim, position, FORCED_PRIORITY);
    } else {
        ARRAY_SWAP_REMOVE(list, at);
        ticking_release(sim, position);
    }
    forceload_row_set(commit_rows(sim), position, forced);
    commit_soon(sim);
    return true;
}

const ChunkList *ticking_forced(const Sim *sim) {
    return &ticking_of(sim)->forced;
}

static void hold_forced(Sim *sim, Database *database) {
    ChunkList *forced = &ticking_of(sim)->forced;
    forceload_rows_read(database, forced);
    for (size_t i = 0; i < forced->count && !database->failed; i++) {
        ticking_hold(sim, forced->items[i], FORCED_PRIORITY);
    }
}

static void release_forced(Sim *sim) {
    ARRAY_EACH (i, ticking_forced(sim)) {
        ticking_release(sim, ticking_forced(sim)->items[i]);
    }
}

static void start_loaded(Sim *sim) {
    for (ListLink *link = ticking_of(sim)->loading.first, *next; link; link = next) {
        next = link->next;
        ChunkPos position = LIST_OWNER(link, TickingChunk, loading)->position;
        if (world_area_ready(sim->world, position)) {
            list_remove(link);
            SIM_CALL_HOOK(sim, chunk_started, sim, position);
        }
    }
}

static void free_state(void *state) {
    Ticking *ticking = state;
    MAP_FREE_WITH(&ticking->chunks, free);
    ARRAY_FREE(&ticking->forced);
}

const Feature ticking_feature = {sizeof(Ticking), hold_forced, start_loaded, .stop = release_forced,
                                 .free = free_state};
