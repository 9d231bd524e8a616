/* Stored ids never change. Where a block's states have changed, or it or an item has been renamed,
 * the connection reads the old id as its successor, so the game never meets it. */
#pragma once

#include "protocol/voxel/chunk.h"
#include "storage/db/database.h"

BlockId block_successor(const Database *database, BlockId id);
ItemId item_successor(const Database *database, ItemId id);
void stacks_take_successors(const Database *database, Stack *stacks, int count);
void chunk_take_successors(const Database *database, Chunk *chunk);
