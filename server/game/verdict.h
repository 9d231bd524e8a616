/* The server's answer to a request. */
#pragma once

#include "base/error.h"
#include "protocol/wire/messages.h"

static inline VerdictMessage verdict_ok(void) {
    return (VerdictMessage){.block = -1};
}

/* A success that `saved` must confirm. */
static inline VerdictMessage verdict_changed(void) {
    return (VerdictMessage){.saving = true, .block = -1};
}

VerdictMessage verdict_refusal(const char *code, const char *format, ...) PRINTF_LIKE(2);

static inline VerdictMessage verdict_cancelled(const char *reason) {
    return verdict_refusal("cancelled", "%s", reason);
}
