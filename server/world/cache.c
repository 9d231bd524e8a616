/* Keeps what nobody needs now, up to the limits, and drops the least recently used. */
#include "server/world/chunk_entry.h"

static size_t payload_bytes(const PayloadState *state) {
    return state->payload.whole.capacity + state->payload.patch.capacity;
}

static void set_payload_cached(World *world, PayloadState *state, bool cached) {
    if (cached && !state->cached.list) {
        list_append(&world->cached_payloads, &state->cached);
        world->stats.send_cache_bytes += payload_bytes(state);
    } else if (!cached && state->cached.list) {
        list_remove(&state->cached);
        world->stats.send_cache_bytes -= payload_bytes(state);
    }
}

void cache_put_payload(World *world, PayloadState *state, Payload payload) {
    set_payload_cached(world, state, false);
    buffer_free(&state->payload.whole);
    buffer_free(&state->payload.patch);
    state->payload = payload;
}

static void set_entry_cached(World *world, ChunkEntry *entry, bool cached) {
    if (cached && !entry->cached.list) {
        list_append(&world->cached_entries, &entry->cached);
        entry->cached_bytes = sizeof(ChunkEntry) + entry->stations.count * sizeof(Station) +
                              (entry->surface ? sizeof(Surface) : 0) +
                              (entry->chunk ? chunk_memory(entry->chunk) : 0);
        world->stats.chunk_cache_bytes += entry->cached_bytes;
    } else if (!cached && entry->cached.list) {
        list_remove(&entry->cached);
        world->stats.chunk_cache_bytes -= entry->cached_bytes;
    }
}

void cache_review(World *world, ChunkEntry *entry) {
    set_payload_cached(world, &entry->blocks,
                       entry->blocks.payload.revision && !entry->holds[NEED_BLOCKS_PAYLOAD]);
    set_payload_cached(world, &entry->mesh,
                       entry->mesh.payload.revision && !entry->holds[NEED_MESH_PAYLOAD]);
    /* Every other need, and every job, holds the entry's surface. */
    set_entry_cached(world, entry,
                     !entry->holds[NEED_SURFACE] && !entry->unsaved_revision &&
                         !entry->changed.list);
}

void entry_free(ChunkEntry *entry) {
    chunk_release(entry->chunk);
    MAP_FREE_WITH(&entry->stations, free);
    free(entry->surface);
    free(entry->failure);
    buffer_free(&entry->blocks.payload.whole);
    buffer_free(&entry->mesh.payload.whole);
    buffer_free(&entry->mesh.payload.patch);
    ARRAY_FREE(&entry->lasting);
    ARRAY_FREE(&entry->changed_cells);
    ARRAY_FREE(&entry->changed_data);
    free(entry);
}

static void evict(World *world, ChunkEntry *entry) {
    set_entry_cached(world, entry, false);
    set_payload_cached(world, &entry->blocks, false);
    set_payload_cached(world, &entry->mesh, false);
    world->stats.chunks_loaded -= entry->stage == STAGE_POPULATED;
    world->failed_entries -= entry->failure != NULL;
    map_remove(&world->entries, chunk_key(entry->position));
    entry_free(entry);
}

void cache_trim(World *world) {
    for (ListLink *oldest = world->cached_entries.first, *next;
         oldest && world->stats.chunk_cache_bytes > world->limits.chunk_cache_bytes;
         oldest = next) {
        next = oldest->next;
        evict(world, LIST_OWNER(oldest, ChunkEntry, cached));
    }
    while (world->stats.send_cache_bytes > world->limits.send_cache_bytes) {
        PayloadState *oldest = LIST_OWNER(world->cached_payloads.first, PayloadState, cached);
        cache_put_payload(world, oldest, (Payload){0});
    }
}
