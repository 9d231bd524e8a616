/* The block and item tables, from the files in blocks/ and items/, and the ids that a world has
 * already given out. */
#pragma once

#include "base/text.h"
#include "protocol/voxel/items.h"
#include "server/content/files/fields.h"
#include "server/content/tiles/tiles.h"

/* The names to which a world has given ids, in the order of the ids. */
typedef struct {
    TextList blocks, items;
} KnownNames;

/* Block i of `known` keeps id i, as a missing block if nothing defines it now; new blocks follow. A
 * missing one has a successor if only its states have changed, or another `was` called so.
 * A state `loot` gains the values `loot_tables`, which end with NULL, and keeps those that are
 * known. `tiles` is as for block_definition_read. The caller frees the table, on failure too. */
bool blocks_load(const Definitions *definitions, const KnownNames *known, char *const *loot_tables,
                 BlockTable *table, Tiles *tiles, Error *error);

/* In block_definition.c. */

enum { DIG_TICKS_DEFAULT = 30 };

/* Expands one entry into a Block for each combination of its states, and appends them, the default
 * first. A block that names no tile takes the one of its own name, which is improvised and added to
 * `tiles` if there is none. */
void block_definition_read(const char *name, Node definition, BlockTable *blocks, Tiles *tiles);
/* What the definition says of a block with those states: the last `when` entry that applies and has
 * the key decides, or else the definition itself. */
Node block_property(Node definition, const BlockName *name, const char *key);
/* The number of the tile that the node names, or if it is absent of the one called `own_name`. */
uint16_t tile_named_or_own(Node tile, Node owner, const char *own_name, Tiles *known);

/* In items.c. There is an item for each block that players can place, too. */

/* Item i of `known` keeps id i, as a missing item if nothing defines it now, with a successor if it
 * was renamed. Sets each block's `item` and `drop`. The caller frees the table, on failure too. */
bool items_load(const Definitions *definitions, const TextList *known, BlockTable *blocks,
                Tiles *tiles, ItemTable *items, Error *error);
