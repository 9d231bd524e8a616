#include "base/map.h"

#include "base/memory.h"
#include "base/numbers.h"

static size_t home_of(const Map *map, uint64_t key) {
    return mix_bits(key) & (map->capacity - 1);
}

/* The key's entry, or the empty one where it belongs. */
static MapEntry *probe(const Map *map, uint64_t key) {
    size_t at = home_of(map, key);
    while (map->entries[at].value && map->entries[at].key != key) {
        at = (at + 1) & (map->capacity - 1);
    }
    return &map->entries[at];
}

static void grow(Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->entries = memory_zeroed(map->capacity, sizeof(MapEntry));
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].value) {
            *probe(map, old.entries[i].key) = old.entries[i];
        }
    }
    free(old.entries);
}

void *map_get(const Map *map, uint64_t key) {
    return map->count ? probe(map, key)->value : NULL;
}

void *map_put(Map *map, uint64_t key, void *value) {
    if (map->count * 2 >= map->capacity) {
        grow(map);
    }
    MapEntry *entry = probe(map, key);
    void *old = entry->value;
    map->count += !old;
    *entry = (MapEntry){key, value};
    return old;
}

void *map_remove(Map *map, uint64_t key) {
    void *value = map_get(map, key);
    if (!value) {
        return NULL;
    }
    /* Later entries of the run move up, so that none is cut off from its home. */
    size_t mask = map->capacity - 1, gap = (size_t)(probe(map, key) - map->entries);
    for (size_t at = (gap + 1) & mask; map->entries[at].value; at = (at + 1) & mask) {
        if (((at - home_of(map, map->entries[at].key)) & mask) >= ((at - gap) & mask)) {
            map->entries[gap] = map->entries[at];
            gap = at;
        }
    }
    map->entries[gap].value = NULL;
    map->count--;
    return value;
}

void *map_next(const Map *map, size_t *cursor) {
    while (*cursor < map->capacity) {
        void *value = map->entries[(*cursor)++].value;
        if (value) {
            return value;
        }
    }
    return NULL;
}

void map_free(Map *map) {
    free(map->entries);
    *map = (Map){0};
}
