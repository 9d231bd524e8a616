/* How formed machines show in meshes. */
#pragma once

#include "protocol/voxel/chunk.h"
#include "server/content/content.h"

/* A copy of the chunk's blocks in which machine parts are swapped for their looks, or NULL if it
 * has no machine. Only opaque cubes are swapped, so light and neighbouring faces stay the same. */
Chunk *chunk_with_formed_looks(const Content *content, ChunkPos position, const Chunk *chunk);
