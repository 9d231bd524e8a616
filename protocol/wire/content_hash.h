/* The name by which a client offers bytes that it has cached. */
#pragma once

#include "base/bytes.h"

enum {
    CONTENT_HASH_BYTES = 8,
    OFFERS_PER_MESSAGE_MAX = 120,
    OFFERS_MAX = 16384, /* that a server remembers: the widest view in both forms, and more */
};

/* The first 8 bytes of their SHA-256, as a little-endian number. */
uint64_t content_hash(Bytes bytes);
