#include "server/stream/offered.h"

#include <sodium.h>

#include "base/memory.h"

static void forget_up_to(Offered *offered, int64_t number) {
    while (offered->forgotten < number) {
        const uint64_t *place = &offered->keys[++offered->forgotten % OFFERS_MAX];
        if (map_get(&offered->places, *place) == place) { /* or it was offered again since */
            map_remove(&offered->places, *place);
        }
    }
}

static void add(Offered *offered, uint64_t hash) {
    if (!offered->keys) {
        offered->keys = memory_zeroed(OFFERS_MAX, sizeof *offered->keys);
        randombytes_buf(&offered->salt, sizeof offered->salt);
    }
    forget_up_to(offered, ++offered->last - OFFERS_MAX);
    uint64_t *place = &offered->keys[offered->last % OFFERS_MAX];
    *place = hash ^ offered->salt;
    map_put(&offered->places, *place, place);
}

bool offered_take(Offered *offered, const OfferMessage *message, Outbox *outbox, Error *error) {
    if (message->hashes.size % CONTENT_HASH_BYTES) {
        return FAIL(error, "offer: each hash is %d bytes", CONTENT_HASH_BYTES);
    }
    for (Reader reader = {message->hashes}; reader.rest.size;) {
        add(offered, read_number(&reader, CONTENT_HASH_BYTES));
    }
    if (message->withdraw > offered->last) {
        return FAIL(error, "offer: only what was offered can be withdrawn");
    }
    if (message->withdraw) {
        forget_up_to(offered, message->withdraw);
        outbox_send(outbox, &(Message){MESSAGE_WITHDRAWN, .offer = {message->withdraw}});
    }
    return true;
}

int64_t offered_find(const Offered *offered, uint64_t hash) {
    const uint64_t *place = map_get(&offered->places, hash ^ offered->salt);
    return place ? offered->last - (offered->last - (place - offered->keys)) % OFFERS_MAX : 0;
}

void offered_free(Offered *offered) {
    free(offered->keys);
    map_free(&offered->places);
    *offered = (Offered){0};
}
