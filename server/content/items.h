/* The item table: an item for each block that players can place, and those of the files in items/.
 */
#pragma once

#include "base/text.h"
#include "protocol/voxel/items.h"
#include "server/content/tiles/tiles.h"

/* Item i of `known` keeps id i, as a missing item if nothing defines it now, with a successor if it
 * was renamed. Sets each block's `item` and `drop`. The caller frees the table, on failure too. */
bool items_load(const Definitions *definitions, const TextList *known, BlockTable *blocks,
                Tiles *tiles, ItemTable *items, Error *error);

/* The item that the node names, or its successor; one that is no longer defined will do only with
 * `missing_too`. */
ItemId node_item_id(Node node, const ItemTable *items, bool missing_too);
