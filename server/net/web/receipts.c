#include "server/net/web/receipts.h"

#include <sodium.h>

#include "base/numbers.h"

enum {
    IDLE_PING_MS = 5000,
    MOTIONS_PER_PING = 6,
    MOTIONS_SPARE = 2 * MOTIONS_PER_PING, /* beyond those that the path itself holds */
    MOTION_GAP_MS = 25,                   /* at the most that is ever sent */
    PATH_MAX_MS = 1000,
};

_Static_assert(TOKEN_SIZE == crypto_shorthash_BYTES &&
                   RECEIPT_KEY_SIZE == crypto_shorthash_KEYBYTES,
               "a token is a short hash");

bool receipts_admit_motion(const Receipts *receipts) {
    return receipts->motions_awaited + receipts->open.motions <
           MOTIONS_SPARE + MIN_OF(receipts->best_round_trip_ms, PATH_MAX_MS) / MOTION_GAP_MS;
}

bool receipts_ping(Receipts *receipts, uint64_t now_ms, uint8_t token[TOKEN_SIZE]) {
    Batch *open = &receipts->open;
    bool is_idle = receipts->count == 0 && now_ms - receipts->last_ping_ms >= IDLE_PING_MS;
    if (receipts->count == RECEIPTS_MAX ||
        !(open->bytes || open->motions >= MOTIONS_PER_PING || is_idle)) {
        return false;
    }
    receipts->serial++;
    (void)crypto_shorthash(token, (const uint8_t *)&receipts->serial, sizeof receipts->serial,
                           receipts->key); /* which cannot fail */
    memcpy(&open->token, token, TOKEN_SIZE);
    open->sent_ms = receipts->last_ping_ms = now_ms;
    receipts->awaited[receipts->count++] = *open;
    receipts->motions_awaited += open->motions;
    *open = (Batch){0};
    return true;
}

/* A client may answer only the last of several pings. */
bool receipts_take_pong(Receipts *receipts, Bytes token, uint64_t now_ms, size_t *bytes,
                        uint32_t *round_trip_ms) {
    size_t motions = 0;
    *bytes = 0;
    for (const Batch *batch = receipts->awaited; batch < receipts->awaited + receipts->count;
         batch++) {
        *bytes += batch->bytes;
        motions += batch->motions;
        if (bytes_same(token, (Bytes){(const uint8_t *)&batch->token, TOKEN_SIZE})) {
            uint32_t best_ms = receipts->best_round_trip_ms;
            *round_trip_ms = (uint32_t)MAX_OF(now_ms - batch->sent_ms, 1);
            receipts->best_round_trip_ms =
                best_ms ? MIN_OF(best_ms, *round_trip_ms) : *round_trip_ms;
            receipts->motions_awaited -= motions;
            receipts->count -= (size_t)(batch + 1 - receipts->awaited);
            memmove(receipts->awaited, batch + 1, receipts->count * sizeof *batch);
            return true;
        }
    }
    return false;
}

uint64_t receipts_silence_ms(const Receipts *receipts, uint64_t now_ms) {
    return receipts->count ? now_ms - receipts->awaited[0].sent_ms : 0;
}
