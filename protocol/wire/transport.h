/* How both ends set ENet up, and the refusals that come before there is encryption. */
#pragma once

#include <stdint.h>

enum {
    TRANSPORT_MTU = 1200, /* ENet's 1400 does not fit through many VPNs */
    /* With no deceleration, ENet never drops motion packets of its own accord. */
    THROTTLE_INTERVAL_MS = 5000,
    THROTTLE_ACCELERATION = 2,
    THROTTLE_DECELERATION = 0,
    SILENCE_MIN_MS = 11000, /* an outage of 10 s, and the resend that follows it */
    SILENCE_MAX_MS = 20000,
};

/* The number in ENet's disconnect. Anyone on the path could forge it, so it is only a hint. */
typedef enum {
    REFUSAL_NONE,
    REFUSAL_VERSION,
    REFUSAL_HANDSHAKE,
    REFUSAL_TOO_SLOW,
    REFUSAL_STOPPING,
    REFUSAL_TOO_FAST,
    REFUSAL_COUNT
} Refusal;

typedef struct {
    const char *code, *text;
} RefusalWords;

RefusalWords refusal_words(uint32_t refusal);
