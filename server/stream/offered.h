/* The hashes of what one client has cached. They are only ever compared with bytes that the client
 * is about to be sent, so a guess tells it nothing that those bytes would not. */
#pragma once

#include "base/map.h"
#include "protocol/wire/content_hash.h"
#include "protocol/wire/mailbox.h"

/* Offers are numbered from 1. Past OFFERS_MAX the oldest are forgotten. A zeroed one is empty. */
typedef struct {
    uint64_t *keys; /* a ring, by number */
    Map places;     /* in the ring, by key */
    uint64_t salt;  /* makes keys of hashes, so that a client cannot crowd the map */
    int64_t forgotten, last;
} Offered;

/* Answers a withdrawal in `outbox`. False if the message is wrong. */
bool offered_take(Offered *offered, const OfferMessage *message, Outbox *outbox, Error *error);
/* The offer's number, or 0. */
int64_t offered_find(const Offered *offered, uint64_t hash);
void offered_free(Offered *offered);
