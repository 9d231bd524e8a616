/* Allocation that cannot fail. Every size is bounded before it gets here, so running out means
 * that the machine is exhausted: the process says so and aborts. */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define NEW(Type) ((Type *)memory_zeroed(1, sizeof(Type)))

void *memory_alloc(size_t size);
void *memory_zeroed(size_t count, size_t size);
void *memory_resize(void *memory, size_t size);
void *memory_copy(const void *source, size_t size);

/* Passes on what a library allocated, under the same rule. */
void *memory_checked(void *memory);
/* The same for a call that returns 0 unless it lacks memory. */
void memory_check_status(int status);

/* Starts bringing these bytes into the processor's cache. It changes nothing, and takes NULL too.
 * Done for many things before any is used, the waits for memory overlap. */
static inline void memory_prefetch(const void *memory, size_t size) {
#ifdef __GNUC__
    enum { LINE = 64 };
    for (size_t at = 0; memory && at < size; at += LINE) {
        __builtin_prefetch((const char *)memory + at);
    }
#else
    (void)memory, (void)size;
#endif
}
