/* One entry of a file in blocks/, expanded into a Block for each combination of its states. */
#pragma once

#include "protocol/base/text.h"
#include "protocol/voxel/block_table.h"
#include "server/content/document.h"

/* Appends to `blocks`, the default combination first. A tile's number is its place in
 * `tile_names`, which gains the names that are new. */
void block_definition_read(const char *name, Node definition, BlockTable *blocks,
                           TextList *tile_names);
