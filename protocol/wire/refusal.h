/* Why a connection is closed when there is no encryption to say it under. */
#pragma once

#include <stdint.h>

/* The transport carries the number. Anyone on the path could forge it, so it is only a hint. */
typedef enum {
    REFUSAL_NONE,
    REFUSAL_VERSION,
    REFUSAL_HANDSHAKE,
    REFUSAL_TOO_SLOW,
    REFUSAL_STOPPING,
    REFUSAL_TOO_FAST,
    REFUSAL_COUNT
} Refusal;

/* A WebSocket closes with this code plus the refusal. Its channel of echoes is the transport's own.
 */
enum { WEBSOCKET_REFUSAL = 4000, WEBSOCKET_ECHO = 3, WEBSOCKET_ECHO_MAX = 9 };

typedef struct {
    const char *code, *text;
} RefusalWords;

RefusalWords refusal_words(uint32_t refusal);
