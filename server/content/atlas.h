/* All tiles in one picture, laid out as protocol/voxel/mesh_atlas.h says. */
#pragma once

#include "server/content/tiles.h"

/* `png` comes empty. The caller frees it, on failure too. */
bool atlas_encode(const Tiles *tiles, Buffer *png, Error *error);
