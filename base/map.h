/* A hash map from 64-bit keys to pointers that are not NULL. A zeroed one is empty. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    void *value;
} MapEntry;

typedef struct {
    MapEntry *entries;
    size_t count, capacity;
} Map;

void *map_get(const Map *map, uint64_t key);
/* Returns the value that was there, or NULL. */
void *map_put(Map *map, uint64_t key, void *value);
void *map_remove(Map *map, uint64_t key);
/* The next value, or NULL after the last. Start with *cursor 0 and do not change the map. */
void *map_next(const Map *map, size_t *cursor);
/* Leaves the values alone. */
void map_free(Map *map);
