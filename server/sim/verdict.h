/* What the rules say to a request. */
#pragma once

#include "base/error.h"
#include "protocol/voxel/coords.h"

typedef struct {
    char error[64]; /* empty for a success */
    char text[400], detail[400];
    bool saving;     /* it changed the world, so a commit must confirm it */
    bool is_pending; /* there is none yet: ask again in the next tick */
    BlockPos place;  /* that `detail` is about */
    int32_t block;   /* that is at the target now, or -1 */
} Verdict;

static inline Verdict verdict_ok(void) {
    return (Verdict){.block = -1};
}

static inline Verdict verdict_changed(void) {
    return (Verdict){.saving = true, .block = -1};
}

static inline Verdict verdict_pending(void) {
    return (Verdict){.is_pending = true};
}

Verdict verdict_refusal(const char *code, const char *format, ...) PRINTF_LIKE(2);

static inline Verdict verdict_cancelled(const char *reason) {
    return verdict_refusal("cancelled", "%s", reason);
}

/* For a check that returns false with its refusal. */
#define REFUSE(refusal, ...) (*(refusal) = verdict_refusal(__VA_ARGS__), false)
