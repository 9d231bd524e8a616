/* The block table, from the files in blocks/ and the ids that a world has already given out. */
#pragma once

#include "base/text.h"
#include "protocol/voxel/block_table.h"
#include "server/content/tiles/tiles.h"

/* The names to which a world has given ids, in the order of the ids. */
typedef struct {
    TextList blocks, items;
} KnownNames;

/* Block i of `known` keeps id i, as a missing block if nothing defines it now; new blocks follow. A
 * missing one has a successor if only its states have changed, or another `was` called so.
 * `tiles` is as for block_definition_read. The caller frees the table, on failure too. */
bool blocks_load(const Definitions *definitions, const KnownNames *known, BlockTable *table,
                 Tiles *tiles, Error *error);
