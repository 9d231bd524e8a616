/* The server's assets, as far as the library's user has asked for them. */
#pragma once

#include "client/lib/cache.h"
#include "protocol/wire/assets.h"
#include "protocol/wire/sounds.h"

/* Assets with one hash share one. */
typedef struct {
    uint64_t hash;
    size_t size;
    Buffer bytes; /* so far */
} Download;

typedef struct {
    const Download *whole;
    bool is_refused;
} AssetState;

/* A zeroed one is empty. */
typedef struct {
    AssetEntry list_entry; /* of the list itself; its size is 0 if the server has no assets */
    AssetList list;
    AssetState *states; /* by number; NULL until the list has come */
    Map downloads;      /* by hash */
    SoundTable sounds;
} ClientAssets;

void client_assets_welcome(ClientAssets *assets, const WelcomeMessage *welcome);
/* False if it was not asked for, or does not match its hash. */
bool client_assets_take_part(ClientAssets *assets, Cache *cache, const AssetMessage *part);
void client_assets_free(ClientAssets *assets);
