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

/* Calls `free_value` on each value first. A macro, so that it may take the values' own type. */
#define MAP_FREE_WITH(map, free_value)                                                             \
    do {                                                                                           \
        size_t cursor_ = 0;                                                                        \
        for (void *value_; (value_ = map_next(map, &cursor_));) {                                  \
            free_value(value_);                                                                    \
        }                                                                                          \
        map_free(map);                                                                             \
    } while (0)
