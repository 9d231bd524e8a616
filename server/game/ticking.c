#include "server/game/ticking.h"

#include "server/game/stations.h"
#include "server/game/water.h"

TickingChunk *ticking_chunk(const Game *game, ChunkPos position) {
    TickingChunk *chunk = map_get(&game->ticking, chunk_key(position));
    return chunk && !chunk->loading.list ? chunk : NULL;
}

void ticking_hold(Game *game, ChunkPos position, int priority) {
    TickingChunk *chunk = map_get(&game->ticking, chunk_key(position));
    if (!chunk) {
        chunk = NEW(TickingChunk);
        chunk->position = position;
        map_put(&game->ticking, chunk_key(position), chunk);
        list_append(&game->loading, &chunk->loading);
    }
    chunk->holds++;
    world_hold(game->world, position, NEED_AREA, priority);
}

void ticking_release(Game *game, ChunkPos position) {
    TickingChunk *chunk = map_get(&game->ticking, chunk_key(position));
    if (--chunk->holds == 0) {
        if (!chunk->loading.list) {
            stations_pause(game, position);
        }
        list_remove(&chunk->loading);
        list_remove(&chunk->flowing);
        free(map_remove(&game->ticking, chunk_key(position)));
    }
    world_release(game->world, position, NEED_AREA);
}

void ticking_start_loaded(Game *game) {
    for (ListLink *link = game->loading.first, *next; link; link = next) {
        next = link->next;
        TickingChunk *chunk = LIST_OWNER(link, TickingChunk, loading);
        if (world_area_ready(game->world, chunk->position)) {
            list_remove(link);
            water_resume(game, chunk);
            stations_resume(game, chunk->position);
        }
    }
}

bool ticking_force(Game *game, ChunkPos position, bool forced) {
    size_t at = 0;
    while (at < game->forced.count && !chunk_same(game->forced.items[at], position)) {
        at++;
    }
    if (forced == (at < game->forced.count)) {
        return false;
    }
    if (forced) {
        ARRAY_PUSH(&game->forced, position);
        ticking_hold(game, position, FORCED_PRIORITY);
    } else {
        ARRAY_SWAP_REMOVE(&game->forced, at);
        ticking_release(game, position);
    }
    forceload_row_set(&game->saving.changes, position, forced);
    game->saving.wanted = true;
    return true;
}
