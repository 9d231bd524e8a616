/* The server's tiles, as one array texture. It starts as the atlas, and is enlarged once to hold
 * the finer pictures, which then take their places as they come. */
#pragma once

#include "base/error.h"
#include "client/lib/hamlet.h"

enum { TILE_COUNT_MAX = 256 * HAMLET_ATLAS_COLUMNS };

/* Zero it for each connection. */
typedef struct {
    int edge; /* of the texture's tiles; 0 until it is loaded */
    int32_t next_picture;
    bool is_sized, is_complete;
    uint8_t means[TILE_COUNT_MAX][4]; /* of each tile, as RGBA */
} TileTexture;

bool tiles_load_atlas(TileTexture *texture, const HamletClient *client, Error *error);
/* Call it in each frame, once the land shows. */
void tiles_update(TileTexture *texture, HamletClient *client);
