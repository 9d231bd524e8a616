#include "base/memory.h"

#include <stdio.h>
#include <string.h>

void *memory_checked(void *memory) {
    if (!memory) {
        (void)fputs("hamlet: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void memory_check_status(int status) {
    if (status) {
        memory_checked(NULL);
    }
}

void *memory_alloc(size_t size) {
    return memory_checked(malloc(size ? size : 1));
}

void *memory_zeroed(size_t count, size_t size) {
    return memory_checked(calloc(count ? count : 1, size));
}

void *memory_resize(void *memory, size_t size) {
    return memory_checked(realloc(memory, size ? size : 1));
}

void *memory_copy(const void *source, size_t size) {
    void *copy = memory_alloc(size);
    return size ? memcpy(copy, source, size) : copy;
}
