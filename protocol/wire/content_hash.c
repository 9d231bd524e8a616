#include "protocol/wire/content_hash.h"

#include <sodium.h>

uint64_t content_hash(Bytes bytes) {
    uint8_t digest[crypto_hash_sha256_BYTES];
    (void)crypto_hash_sha256(digest, bytes.data, bytes.size); /* it always succeeds */
    return read_number(&(Reader){{digest, sizeof digest}}, CONTENT_HASH_BYTES);
}
