#include "client/lib/cache.h"

#include "base/numbers.h"

typedef enum { KEPT_BLOCK_TABLE, KEPT_ITEM_TABLE, KEPT_ATLAS, KEPT_CHUNK, KEPT_MESH } Kept;

/* The ring of chunks just outside the view is offered too, to be there when the view moves. */
enum { MARGIN_CHUNKS = 1 };

/* Of offers, by the millisecond: well within the bytes that a server takes from a client. */
static const Rate offer_rate = {OFFERS_MAX, 2000, 1000};

static uint64_t key_of(const Cache *cache, Kept kind, ChunkPos position) {
    return cache->server ^ (chunk_key(position) << 3 | kind);
}

/* Returns how many bytes it newly offered. */
static size_t offer(Cache *cache, Kept kind, ChunkPos position, uint64_t now_ms) {
    CacheEntry entry;
    bool added = cache_file_find(&cache->file, key_of(cache, kind, position), &entry) &&
                 !offers_include(&cache->offers, entry.hash) &&
                 allowance_spend(&cache->allowance, offer_rate, now_ms, 1) &&
                 cache_file_read(&cache->file, &entry, &cache->scratch) &&
                 offers_add(&cache->offers, entry.hash, buffer_bytes(&cache->scratch));
    return added ? cache->scratch.size : 0;
}

void cache_greet(Cache *cache, const uint8_t server_key[KEY_SIZE], Outbox *outbox) {
    if (!cache->file.stream || cache->greeted) {
        return;
    }
    cache->greeted = true;
    cache->server = content_hash((Bytes){server_key, KEY_SIZE});
    for (Kept kind = KEPT_BLOCK_TABLE; kind <= KEPT_ATLAS; kind++) {
        offer(cache, kind, (ChunkPos){0, 0}, 0);
    }
    Bytes hello = outbox_take(outbox, CHANNEL_CONTROL, SIZE_MAX);
    cache->scratch.size = 0;
    buffer_append(&cache->scratch, hello.data, hello.size);
    offers_send(&cache->offers, outbox);
    buffer_append(&outbox->channels[CHANNEL_CONTROL], cache->scratch.data, cache->scratch.size);
}

void cache_set_view(Cache *cache, ViewMessage view) {
    cache->view = view;
    cache->view_is_offered = false;
}

/* What is held within the view will not be sent; what is held in the margin is about to go. */
static bool may_come(int64_t radius, int distance, bool held) {
    return radius && distance <= radius + MARGIN_CHUNKS && (!held || distance > radius);
}

static size_t offer_ring(Cache *cache, int distance, const Replica *replica, uint64_t now_ms) {
    size_t bytes = 0;
    for (int z = -distance; z <= distance; z++) {
        for (int x = -distance; x <= distance; x += abs(z) == distance ? 1 : 2 * distance) {
            ChunkPos at = {cache->centre.x + x, cache->centre.z + z};
            if (may_come(cache->view.block_radius, distance, replica_chunk(replica, at) != NULL)) {
                bytes += offer(cache, KEPT_CHUNK, at, now_ms);
            }
            if (may_come(cache->view.mesh_radius, distance, replica_mesh(replica, at) != NULL)) {
                bytes += offer(cache, KEPT_MESH, at, now_ms);
            }
        }
    }
    return bytes;
}

void cache_follow(Cache *cache, ChunkPos centre, const Replica *replica, uint64_t now_ms,
                  Outbox *outbox) {
    if (!cache->greeted || (cache->view_is_offered && chunk_same(centre, cache->centre))) {
        return;
    }
    cache->centre = centre;
    cache->view_is_offered = true;
    int64_t widest = MAX_OF(cache->view.block_radius, cache->view.mesh_radius) + MARGIN_CHUNKS;
    /* Nearest first, and stopping before the far would push out the near. */
    size_t bytes = 0;
    for (int distance = 0; distance <= widest && bytes < OFFERED_BYTES_MAX; distance++) {
        bytes += offer_ring(cache, distance, replica, now_ms);
    }
    offers_send(&cache->offers, outbox);
}

/* `bytes` came from the server, or else `number` is the offer that stands for them. */
static bool settle(Cache *cache, Kept kind, ChunkPos position, int64_t number, Bytes *bytes) {
    if (!cache->greeted) {
        return number == 0;
    }
    uint64_t key = key_of(cache, kind, position);
    if (number) {
        const Offer *offered = offers_get(&cache->offers, number);
        if (!offered) {
            return false;
        }
        *bytes = buffer_bytes(&offered->bytes);
        /* They may have been offered for another place that looks the same. */
        CacheEntry entry;
        if (cache_file_find(&cache->file, key, &entry) && entry.hash == offered->hash) {
            return true;
        }
    }
    (void)cache_file_put(&cache->file, key, *bytes); /* what is not kept is sent again */
    return true;
}

static bool settle_welcome(Cache *cache, WelcomeMessage *welcome) {
    const ChunkPos nowhere = {0, 0};
    return settle(cache, KEPT_BLOCK_TABLE, nowhere, welcome->blocks_offer, &welcome->blocks) &&
           settle(cache, KEPT_ITEM_TABLE, nowhere, welcome->items_offer, &welcome->items) &&
           settle(cache, KEPT_ATLAS, nowhere, welcome->atlas_offer, &welcome->atlas);
}

static bool settle_chunk(Cache *cache, bool is_mesh, ChunkMessage *chunk) {
    return settle(cache, is_mesh ? KEPT_MESH : KEPT_CHUNK,
                  (ChunkPos){(int32_t)chunk->x, (int32_t)chunk->z}, chunk->offer, &chunk->data);
}

static bool resolve(Cache *cache, Message *message) {
    ChunkMessage *chunk = &message->chunk;
    if (!settle_chunk(cache, chunk->mesh, chunk)) {
        return false;
    }
    Error unused;
    unsigned long long size = ZSTD_getFrameContentSize(chunk->data.data, chunk->data.size);
    chunk->raw_size = (int64_t)MIN_OF(size, INT32_MAX);
    message->type = chunk->mesh ? MESSAGE_MESH : MESSAGE_CHUNK;
    return message_check(message, &unused);
}

bool cache_receive(Cache *cache, Message *message) {
    switch (message->type) {
    case MESSAGE_WELCOME:
        return settle_welcome(cache, &message->welcome);
    case MESSAGE_CHUNK:
    case MESSAGE_MESH:
        return message->chunk.staged ||
               settle_chunk(cache, message->type == MESSAGE_MESH, &message->chunk);
    case MESSAGE_CACHED:
        return resolve(cache, message);
    case MESSAGE_WITHDRAWN:
        return offers_release(&cache->offers, message->offer.withdraw);
    default:
        return true;
    }
}

bool cache_read_asset(Cache *cache, uint64_t hash, size_t size, Buffer *out) {
    CacheEntry entry;
    bool found = cache->greeted && cache_file_find(&cache->file, cache->server ^ hash, &entry) &&
                 entry.hash == hash && entry.size == size &&
                 cache_file_read(&cache->file, &entry, out);
    out->size = found ? out->size : 0;
    return found;
}

void cache_keep_asset(Cache *cache, uint64_t hash, Bytes bytes) {
    if (cache->greeted) {
        (void)cache_file_put(&cache->file, cache->server ^ hash,
                             bytes); /* or it is fetched again */
    }
}

void cache_free(Cache *cache) {
    cache_file_close(&cache->file);
    offers_free(&cache->offers);
    buffer_free(&cache->scratch);
}
