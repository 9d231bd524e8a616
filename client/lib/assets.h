/* The server's assets, as far as the library's user has asked for them. */
#pragma once

#include "client/lib/cache.h"
#include "protocol/wire/assets.h"
#include "protocol/wire/display_names.h"
#include "protocol/wire/model.h"
#include "protocol/wire/pictures.h"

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

typedef struct {
    char name[BLOCK_WORD_MAX + 1];
    size_t first_skin; /* its number among those of all models */
    CreatureModel model;
} HeldModel;

typedef struct {
    PictureName name;
    size_t asset;
} ListedPicture;

/* A zeroed one is empty. */
typedef struct {
    AssetEntry list_entry; /* of the list itself; its size is 0 if the server has no assets */
    AssetList list;
    AssetState *states; /* by number; NULL until the list has come */
    Map downloads;      /* by hash */
    SoundTable sounds;
    ARRAY(HeldModel *) models;
    size_t skin_count;
    ARRAY(ListedPicture) pictures;
    DisplayNames source_names, own_names; /* the second in the player's language */
} ClientAssets;

void client_assets_welcome(ClientAssets *assets, const WelcomeMessage *welcome);
/* False if it was not asked for, or does not match its hash. */
bool client_assets_take_part(ClientAssets *assets, Cache *cache, const AssetMessage *part);
void client_assets_free(ClientAssets *assets);
/* NULL until it has come. */
const HeldModel *client_assets_model(const ClientAssets *assets, const char *name);
