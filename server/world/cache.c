/* Keeps what nobody needs now, up to the limits, and drops the least recently used. */
#include "server/world/slot.h"

static size_t payload_bytes(const PayloadSlot *slot) {
    return slot->payload.whole.capacity + slot->payload.patch.capacity;
}

static void set_payload_cached(World *world, PayloadSlot *slot, bool cached) {
    if (cached && !slot->cached.list) {
        list_append(&world->cached_payloads, &slot->cached);
        world->stats.send_cache_bytes += payload_bytes(slot);
    } else if (!cached && slot->cached.list) {
        list_remove(&slot->cached);
        world->stats.send_cache_bytes -= payload_bytes(slot);
    }
}

void cache_put_payload(World *world, PayloadSlot *slot, Payload payload) {
    set_payload_cached(world, slot, false);
    buffer_free(&slot->payload.whole);
    buffer_free(&slot->payload.patch);
    slot->payload = payload;
}

static void set_slot_cached(World *world, Slot *slot, bool cached) {
    if (cached && !slot->cached.list) {
        list_append(&world->cached_slots, &slot->cached);
        slot->cached_bytes = sizeof(Slot) + slot->stations.count * sizeof(Station) +
                             (slot->surface ? sizeof(Surface) : 0) +
                             (slot->chunk ? chunk_memory(slot->chunk) : 0);
        world->stats.chunk_cache_bytes += slot->cached_bytes;
    } else if (!cached && slot->cached.list) {
        list_remove(&slot->cached);
        world->stats.chunk_cache_bytes -= slot->cached_bytes;
    }
}

void cache_review(World *world, Slot *slot) {
    set_payload_cached(world, &slot->blocks,
                       slot->blocks.payload.revision && !slot->holds[NEED_BLOCKS_PAYLOAD]);
    set_payload_cached(world, &slot->mesh,
                       slot->mesh.payload.revision && !slot->holds[NEED_MESH_PAYLOAD]);
    /* Every other need, and every job, holds the slot's surface. */
    set_slot_cached(world, slot,
                    !slot->holds[NEED_SURFACE] && !slot->unsaved_revision && !slot->changed.list);
}

void slot_free(Slot *slot) {
    chunk_release(slot->chunk);
    size_t cursor = 0;
    for (Station *station; (station = map_next(&slot->stations, &cursor));) {
        free(station);
    }
    map_free(&slot->stations);
    free(slot->surface);
    free(slot->failure);
    buffer_free(&slot->blocks.payload.whole);
    buffer_free(&slot->mesh.payload.whole);
    buffer_free(&slot->mesh.payload.patch);
    ARRAY_FREE(&slot->changed_cells);
    free(slot);
}

static void evict(World *world, Slot *slot) {
    set_slot_cached(world, slot, false);
    set_payload_cached(world, &slot->blocks, false);
    set_payload_cached(world, &slot->mesh, false);
    world->stats.chunks_loaded -= slot->stage == STAGE_POPULATED;
    world->failed_slots -= slot->failure != NULL;
    map_remove(&world->slots, chunk_key(slot->position));
    slot_free(slot);
}

void cache_trim(World *world) {
    for (ListLink *oldest = world->cached_slots.first, *next;
         oldest && world->stats.chunk_cache_bytes > world->limits.chunk_cache_bytes;
         oldest = next) {
        next = oldest->next;
        evict(world, LIST_OWNER(oldest, Slot, cached));
    }
    while (world->stats.send_cache_bytes > world->limits.send_cache_bytes) {
        PayloadSlot *oldest = LIST_OWNER(world->cached_payloads.first, PayloadSlot, cached);
        cache_put_payload(world, oldest, (Payload){0});
    }
}
