/* Who changed the world, and through what. A consequence inherits the cause of what set it off. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Timers store these numbers. */
typedef enum { BY_NATURE, BY_HAND, BY_COMMAND, BY_MOD, BY_ROLLBACK, BY_UNDO, ORIGIN_COUNT } Origin;

typedef struct {
    Origin origin;
    uint32_t player;     /* 0 for none, as for the console */
    int64_t rollback;    /* its number, if that is the origin */
    const char *through; /* for a consequence, what it came through, such as "water"; else NULL */
    bool is_delayed;     /* it came in a later tick, so nobody waits to see it saved */
} Cause;

/* What a player does with their own hands, and what comes away with it at once. */
static inline bool cause_is_handiwork(Cause cause) {
    return cause.origin == BY_HAND && !cause.is_delayed;
}

/* A rollback or an undo, which sets each cell just as the history has it. What follows from that
 * waits until it is over. */
static inline bool cause_is_replay(Cause cause) {
    return (cause.origin == BY_ROLLBACK || cause.origin == BY_UNDO) && !cause.is_delayed;
}
