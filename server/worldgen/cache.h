/* Remembers lists that take long to work out and follow from their place alone. It holds a fixed
 * number; a newcomer replaces whatever has its slot. Any thread may use it. */
#pragma once

#include "base/bytes.h"
#include "server/worldgen/area.h"

typedef struct Cache Cache;

/* Appends the list for `place` to the empty `list`. It runs without the lock, so it may use caches
 * itself, and two threads may run it for the same place. */
typedef void CacheMaker(const void *context, GridPos place, Buffer *list);

/* Any `edge` x `edge` neighbouring places fit at once. */
Cache *cache_create(int edge, CacheMaker *make, const void *context);
/* Takes NULL too. */
void cache_destroy(Cache *cache);

/* A copy, which the caller frees. */
Buffer cache_get(Cache *cache, GridPos place);

/* Loops over a list of one type. */
#define EACH_IN_LIST(Type, item, list)                                                             \
    /* NOLINTNEXTLINE(bugprone-macro-parentheses) */                                               \
    for (Type *item = (Type *)(list)->data;                                                        \
         (item) && (const uint8_t *)(item) < (list)->data + (list)->size; (item)++)
