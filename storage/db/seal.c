#include "storage/db/seal.h"

#include <xxhash.h>

enum { SEAL_SIZE = 8 };

uint64_t checksum_of(Bytes bytes, uint64_t seed) {
    return XXH64(bytes.data, bytes.size, seed);
}

void seal_blob(Buffer *blob, int64_t key) {
    buffer_number(blob, checksum_of(buffer_bytes(blob), (uint64_t)key), SEAL_SIZE);
}

Reader unseal_blob(Bytes blob, int64_t key) {
    Reader whole = {blob, blob.size < SEAL_SIZE};
    Bytes content = read_bytes(&whole, whole.failed ? 0 : blob.size - SEAL_SIZE);
    bool intact =
        read_number(&whole, SEAL_SIZE) == checksum_of(content, (uint64_t)key) && !whole.failed;
    return (Reader){content, !intact};
}
