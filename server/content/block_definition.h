/* One entry of a file in blocks/, expanded into a Block for each combination of its states. */
#pragma once

#include "base/text.h"
#include "protocol/voxel/block_table.h"
#include "server/content/tiles/tiles.h"

enum { DIG_TICKS_DEFAULT = 30 };

/* Appends to `blocks`, the default combination first. A block that names no tile takes the
 * one of its own name, which is improvised and added to `tiles` if there is none. */
void block_definition_read(const char *name, Node definition, BlockTable *blocks, Tiles *tiles);

/* The number of the tile that the node names, or if it is absent of the one called `own_name`. */
uint16_t tile_named_or_own(Node tile, Node owner, const char *own_name, Tiles *known);
