/* The block table, from the files in blocks/ and the ids that a world has already given out. */
#pragma once

#include "protocol/base/text.h"
#include "protocol/voxel/block_table.h"
#include "server/content/sources.h"

/* Block i of `known` keeps id i, as a placeholder if nothing defines it now; new blocks follow.
 * Tile 0 is the placeholder's. The caller frees both results, on failure too. */
bool blocks_load(const Sources *sources, const TextList *known, BlockTable *table,
                 TextList *tile_names, Error *error);
