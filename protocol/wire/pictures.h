/* Tiles that are finer than the atlas shows them. Each is an asset: a zstd frame of its pixels, as
 * RGBA from the top left. */
#pragma once

#include "protocol/voxel/mesh_atlas.h"
#include "protocol/wire/assets.h"

#define PICTURE_FOLDER "tiles/"

enum { PICTURE_EDGE_MAX = 128 };

typedef struct {
    int edge, tile;
} PictureName;

/* 16, 32, 64 or 128. */
bool picture_edge_is_valid(int64_t edge);
void picture_name_write(PictureName picture, char name[ASSET_NAME_MAX + 1]);

/* These take untrusted bytes. */

bool picture_name_read(const char *name, PictureName *picture);
/* `pixels` has room for a square of that edge. False unless the frame holds just that. */
bool picture_decode(Bytes frame, int edge, uint8_t *pixels);
