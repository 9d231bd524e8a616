/* What has really arrived at the far end of a WebSocket. TCP's own acknowledgements stop at a
 * proxy, so a ping follows the data, and its pong is the receipt for all that went before it. */
#pragma once

#include "base/bytes.h"

enum { RECEIPTS_MAX = 32, TOKEN_SIZE = 8, RECEIPT_KEY_SIZE = 16 };

/* What went out between two pings. */
typedef struct {
    uint64_t token, sent_ms;
    size_t bytes;   /* of tracked packets */
    size_t motions; /* packets */
} Batch;

/* A zeroed one with a secret `key` is ready. */
typedef struct {
    uint8_t key[RECEIPT_KEY_SIZE]; /* so that a client cannot answer what it has not read */
    uint64_t serial, last_ping_ms;
    Batch open; /* the caller adds to its counts */
    Batch awaited[RECEIPTS_MAX];
    size_t count, motions_awaited;
    uint32_t best_round_trip_ms; /* 0 until there is one */
} Receipts;

/* False while so much motion is on its way that more would be stale when it came. */
bool receipts_admit_motion(const Receipts *receipts);
/* Whether a ping is to be sent now, with that token. */
bool receipts_ping(Receipts *receipts, uint64_t now_ms, uint8_t token[TOKEN_SIZE]);
/* Whether it answers a ping. If so, gives the tracked bytes that it confirms. */
bool receipts_take_pong(Receipts *receipts, Bytes token, uint64_t now_ms, size_t *bytes,
                        uint32_t *round_trip_ms);
/* For how long the oldest ping has been without an answer. */
uint64_t receipts_silence_ms(const Receipts *receipts, uint64_t now_ms);
