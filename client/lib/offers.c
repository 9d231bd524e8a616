#include "client/lib/offers.h"

#include <string.h>

#include "base/numbers.h"

bool offers_include(const Offers *offers, uint64_t hash) {
    return map_get(&offers->standing, hash) != NULL;
}

const Offer *offers_get(const Offers *offers, int64_t number) {
    int64_t index = number - offers->freed - 1;
    return index >= 0 && index < (int64_t)offers->kept.count ? offers->kept.items[index] : NULL;
}

bool offers_add(Offers *offers, uint64_t hash, Bytes bytes) {
    if (offers->kept.count / 2 == OFFERS_MAX ||
        (offers->kept_bytes + bytes.size) / 2 > OFFERED_BYTES_MAX) {
        return false;
    }
    Offer *offer = NEW(Offer);
    *offer = (Offer){hash, {memory_copy(bytes.data, bytes.size), bytes.size, bytes.size}};
    ARRAY_PUSH(&offers->kept, offer);
    map_put(&offers->standing, hash, offer);
    offers->kept_bytes += bytes.size;
    offers->standing_bytes += bytes.size;
    buffer_number(&offers->unsent, hash, CONTENT_HASH_BYTES);
    while (offers->standing.count > OFFERS_MAX || offers->standing_bytes > OFFERED_BYTES_MAX) {
        const Offer *oldest = offers->kept.items[offers->withdrawn++ - offers->freed];
        map_remove(&offers->standing, oldest->hash);
        offers->standing_bytes -= oldest->bytes.size;
    }
    return true;
}

void offers_send(Offers *offers, Outbox *outbox) {
    const size_t most = (size_t)OFFERS_PER_MESSAGE_MAX * CONTENT_HASH_BYTES;
    for (Reader reader = {buffer_bytes(&offers->unsent)}; reader.rest.size;) {
        Message message = {MESSAGE_OFFER};
        message.offer.hashes = read_bytes(&reader, MIN_OF(reader.rest.size, most));
        if (reader.rest.size == 0 && offers->withdrawn > offers->withdrawal_sent) {
            message.offer.withdraw = offers->withdrawal_sent = offers->withdrawn;
        }
        outbox_send(outbox, &message);
    }
    buffer_free(&offers->unsent);
}

static void free_first(Offers *offers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        offers->kept_bytes -= offers->kept.items[i]->bytes.size;
        buffer_free(&offers->kept.items[i]->bytes);
        free(offers->kept.items[i]);
    }
}

bool offers_release(Offers *offers, int64_t up_to) {
    if (up_to <= offers->freed || up_to > offers->withdrawal_sent) {
        return false;
    }
    size_t count = (size_t)(up_to - offers->freed);
    free_first(offers, count);
    offers->freed = up_to;
    offers->kept.count -= count;
    memmove(offers->kept.items, offers->kept.items + count, offers->kept.count * sizeof(Offer *));
    return true;
}

void offers_free(Offers *offers) {
    free_first(offers, offers->kept.count);
    ARRAY_FREE(&offers->kept);
    map_free(&offers->standing);
    buffer_free(&offers->unsent);
}
