/* Files that a server offers by hash, and the list of them. docs/protocol.md gives the bytes. */
#pragma once

#include "base/array.h"
#include "protocol/wire/content_hash.h"

enum {
    ASSET_NAME_MAX = 95,
    ASSET_BYTES_MAX = 1 << 20,
    ASSETS_MAX = 4096,
    ASSETS_BYTES_MAX = 64 << 20, /* of all together */
    ASSET_PART_MAX = 4096,       /* in one message */
    FETCHES_PER_MESSAGE_MAX = 120,
};

typedef struct {
    char name[ASSET_NAME_MAX + 1];
    uint64_t hash;
    size_t size;
} AssetEntry;

/* An asset's number is its place here. */
typedef ARRAY(AssetEntry) AssetList;

void asset_list_encode(const AssetList *list, Buffer *out);
/* Takes untrusted bytes. Entries past ASSETS_MAX are left out, and sizes are the caller's to check.
 * The caller frees the list, on failure too. */
bool asset_list_decode(Bytes bytes, AssetList *list);
