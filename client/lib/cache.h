/* Keeps what a server sends, and offers it back so that it need not be sent again. */
#pragma once

#include "base/allowance.h"
#include "base/keys.h"
#include "client/lib/cache_file.h"
#include "client/lib/offers.h"
#include "client/lib/replica.h"

/* A zeroed one is off; opening `file` switches it on. */
typedef struct {
    CacheFile file;
    Offers offers;
    bool greeted;
    uint64_t server; /* part of every key, so that no server learns what came from another */
    ViewMessage view;
    ChunkPos centre;
    bool view_is_offered; /* about that centre */
    Allowance allowance;
    Buffer scratch;
} Cache;

/* Offers the welcome's parts, ahead of the hello that waits in `outbox`. Only the first call
 * counts.
 */
void cache_greet(Cache *cache, const uint8_t server_key[KEY_SIZE], Outbox *outbox);
void cache_set_view(Cache *cache, ViewMessage view);
/* If the view or its centre has changed, offers what the server may send next. */
void cache_follow(Cache *cache, ChunkPos centre, const Replica *replica, uint64_t now_ms,
                  Outbox *outbox);

/* Sees each message of the server first. It keeps what is worth keeping, completes a welcome, and
 * turns `cached` into a chunk or a mesh. False if the message refers to no offer that fits. */
bool cache_receive(Cache *cache, Message *message);

/* Assets are never offered, but asked for if they are missing. False, with `out` empty, if so. */
bool cache_read_asset(Cache *cache, uint64_t hash, size_t size, Buffer *out);
void cache_keep_asset(Cache *cache, uint64_t hash, Bytes bytes);

void cache_free(Cache *cache);
