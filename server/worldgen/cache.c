#include "server/worldgen/cache.h"

#include <pthread.h>

#include "base/memory.h"

typedef struct {
    bool filled;
    uint64_t key;
    Buffer list;
} Slot;

struct Cache {
    pthread_mutex_t lock; /* a default one, whose calls cannot fail */
    CacheMaker *make;
    const void *context;
    int edge;
    Slot *slots;
};

Cache *cache_create(int edge, CacheMaker *make, const void *context) {
    Cache *cache = NEW(Cache);
    *cache = (Cache){PTHREAD_MUTEX_INITIALIZER, make, context, edge,
                     memory_zeroed((size_t)edge * (size_t)edge, sizeof(Slot))};
    return cache;
}

void cache_destroy(Cache *cache) {
    if (!cache) {
        return;
    }
    for (int i = 0; i < cache->edge * cache->edge; i++) {
        buffer_free(&cache->slots[i].list);
    }
    (void)pthread_mutex_destroy(&cache->lock);
    free(cache->slots);
    free(cache);
}

static Buffer copy_of(const Buffer *list) {
    return (Buffer){list->size ? memory_copy(list->data, list->size) : NULL, list->size,
                    list->size};
}

Buffer cache_get(Cache *cache, GridPos place) {
    uint32_t edge = (uint32_t)cache->edge;
    Slot *slot = &cache->slots[(uint32_t)place.z % edge * edge + (uint32_t)place.x % edge];
    (void)pthread_mutex_lock(&cache->lock);
    bool held = slot->filled && slot->key == grid_key(place);
    Buffer list = held ? copy_of(&slot->list) : (Buffer){0};
    (void)pthread_mutex_unlock(&cache->lock);
    if (!held) {
        cache->make(cache->context, place, &list);
        (void)pthread_mutex_lock(&cache->lock);
        buffer_free(&slot->list);
        *slot = (Slot){true, grid_key(place), copy_of(&list)};
        (void)pthread_mutex_unlock(&cache->lock);
    }
    return list;
}
