/* What the client has told the server that it holds. The bytes stay in memory for as long as the
 * server may refer to them, so a reference never misses, whatever happens to the cache's file. */
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "protocol/wire/content_hash.h"
#include "protocol/wire/mailbox.h"

/* Past this, or OFFERS_MAX, the oldest are withdrawn. Until the server confirms that, up to as much
 * again is kept; then no more is offered. */
enum { OFFERED_BYTES_MAX = 48 << 20 };

typedef struct {
    uint64_t hash;
    Buffer bytes;
} Offer;

/* Numbered from 1. A zeroed one is empty. */
typedef struct {
    ARRAY(Offer *) kept; /* from number `freed` + 1 */
    Map standing;        /* by hash: those after number `withdrawn` */
    int64_t freed, withdrawn, withdrawal_sent;
    size_t kept_bytes, standing_bytes;
    Buffer unsent; /* hashes */
} Offers;

bool offers_include(const Offers *offers, uint64_t hash);
/* Copies bytes that it does not include. False if there is no room. */
bool offers_add(Offers *offers, uint64_t hash, Bytes bytes);
/* Tells the server what was added and withdrawn. */
void offers_send(Offers *offers, Outbox *outbox);

/* NULL if the server may not refer to that number. */
const Offer *offers_get(const Offers *offers, int64_t number);
/* The server has confirmed a withdrawal. False if there was none such. */
bool offers_release(Offers *offers, int64_t up_to);
void offers_free(Offers *offers);
