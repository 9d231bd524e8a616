/* One entry of a file in blocks/, expanded into a Block for each combination of its states. */
#pragma once

#include "protocol/base/text.h"
#include "protocol/voxel/block_table.h"
#include "server/content/tiles.h"

/* Appends to `blocks`, the default combination first. A block that names no tile takes the
 * one of its own name, which is improvised and added to `tiles` if there is none. */
void block_definition_read(const char *name, Node definition, BlockTable *blocks, Tiles *tiles);
