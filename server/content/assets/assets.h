/* The files that clients may fetch by hash. */
#pragma once

#include "base/error.h"
#include "base/map.h"
#include "protocol/wire/assets.h"

/* Assets with equal bytes share one. */
typedef struct {
    uint64_t hash;
    size_t serial; /* from 0, without gaps */
    Buffer bytes;
} AssetFile;

/* A zeroed one is empty. */
typedef struct {
    AssetList list;
    Map files; /* by hash */
    size_t size;
    const AssetFile *list_file; /* once it is finished */
} Assets;

/* Appends an entry, to be filled later, and returns its number. */
size_t assets_name(Assets *assets, const char *name);
/* Copies the bytes, which are not empty. False if that passes a limit. */
bool assets_fill(Assets *assets, size_t number, Bytes bytes, Error *error);
/* Makes a file of the list, when every entry is filled. */
void assets_finish(Assets *assets);
void assets_free(Assets *assets);
