#include "server/game/ticking.h"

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
        }
    }
}
