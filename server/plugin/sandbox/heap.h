/* The memory of one Lua state: limited, and listed, so that it can be freed without asking Lua. */
#pragma once

#include <stdbool.h>

#include "base/list.h"

enum { HEAP_MIB = 16 };

/* A zeroed one is empty. */
typedef struct {
    List blocks;
    size_t bytes;
    bool follows_userdata; /* the newest object is one */
    bool was_full;         /* it has refused something; its owner clears this */
} Heap;

/* Has the contract of a lua_Alloc. */
void *heap_resize(Heap *heap, void *memory, size_t old_size, size_t size);
void heap_free(Heap *heap);
