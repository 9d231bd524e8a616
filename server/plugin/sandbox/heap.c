#include "server/plugin/sandbox/heap.h"

#include <lua.h>
#include <stdalign.h>

#include "base/memory.h"

typedef struct {
    alignas(max_align_t) ListLink link;
    bool is_buffer;
} Header;

/* When it is refused memory, Lua collects its garbage and asks again, except for the buffer in
 * which a library function builds a string. So a buffer may go past the limit, and the string that
 * is made from it is what must fit. A buffer is the plain block that follows a new userdata, as
 * plugins can make none of their own. */
static bool is_new_buffer(Heap *heap, size_t type) {
    if (type != LUA_TNIL) {
        heap->follows_userdata = type == LUA_TUSERDATA;
    }
    return type == LUA_TNIL && heap->follows_userdata;
}

void *heap_resize(Heap *heap, void *memory, size_t old_size, size_t size) {
    Header *old = memory ? (Header *)memory - 1 : NULL;
    size_t others = heap->bytes - (old ? old_size + sizeof(Header) : 0);
    /* For a new block, Lua passes its type in place of the old size. */
    bool is_buffer = old ? old->is_buffer : size > 0 && is_new_buffer(heap, old_size);
    size_t limit = (size_t)(is_buffer ? 2 * HEAP_MIB : HEAP_MIB) << 20;
    if (size > (old ? old_size : 0) && (size >= limit || others + size >= limit)) {
        heap->was_full = true;
        return NULL;
    }
    if (old) {
        list_remove(&old->link);
    }
    heap->bytes = others + (size ? size + sizeof(Header) : 0);
    if (size == 0) {
        free(old);
        return NULL;
    }
    Header *header = memory_resize(old, sizeof(Header) + size);
    *header = (Header){.is_buffer = is_buffer};
    list_append(&heap->blocks, &header->link);
    return header + 1;
}

void heap_free(Heap *heap) {
    while (heap->blocks.first) {
        free(list_take_first(&heap->blocks));
    }
}
