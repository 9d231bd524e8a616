#include "protocol/wire/refusal.h"

RefusalWords refusal_words(uint32_t refusal) {
    static const RefusalWords words[REFUSAL_COUNT] = {
        [REFUSAL_NONE] = {"disconnected", "the connection was lost"},
        [REFUSAL_VERSION] = {"wrong_version",
                             "client and server speak different protocol versions"},
        [REFUSAL_HANDSHAKE] = {"bad_handshake", "the Noise handshake failed or took too long"},
        [REFUSAL_TOO_SLOW] = {"too_slow", "the connection fell too far behind"},
        [REFUSAL_STOPPING] = {"stopping", "the server is stopping"},
        [REFUSAL_TOO_FAST] = {"too_fast", "this address connects too often; try again in a moment"},
    };
    return words[refusal < REFUSAL_COUNT ? refusal : REFUSAL_NONE];
}
