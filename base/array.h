/* Growable arrays. A zeroed one is empty. The macros evaluate `array` more than once. */
#pragma once

#include "base/memory.h"

#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

#define ARRAY_PUSH(array, ...)                                                                     \
    do {                                                                                           \
        if ((array)->count == (array)->capacity) {                                                 \
            (array)->capacity = (array)->capacity ? (array)->capacity * 2 : 4;                     \
            (array)->items =                                                                       \
                memory_resize((array)->items, (array)->capacity * sizeof *(array)->items);         \
        }                                                                                          \
        (array)->items[(array)->count] = (__VA_ARGS__);                                            \
        (array)->count++;                                                                          \
    } while (0)

/* Fills the gap with the last item, so order is not kept. */
#define ARRAY_SWAP_REMOVE(array, index)                                                            \
    ((array)->items[index] = (array)->items[(array)->count - 1], (void)(array)->count--)

/* Removes the first item that equals `value`, if there is one. Order is not kept. */
#define ARRAY_REMOVE(array, value)                                                                 \
    do {                                                                                           \
        ARRAY_EACH (at_, array) {                                                                  \
            if ((array)->items[at_] == (value)) {                                                  \
                ARRAY_SWAP_REMOVE(array, at_);                                                     \
                break;                                                                             \
            }                                                                                      \
        }                                                                                          \
    } while (0)

#define ARRAY_SORT(array, compare)                                                                 \
    ((array)->count ? qsort((array)->items, (array)->count, sizeof *(array)->items, compare)       \
                    : (void)0)

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define ARRAY_EACH(index, array) for (size_t index = 0; index < (array)->count; index++)

#define ARRAY_FREE(array)                                                                          \
    (free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))
