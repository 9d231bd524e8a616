/* Bytes of its own for a block, such as a sign's text, which change_set_data sets. They are stored
 * with its chunk, and go when the block is replaced; turning or opening it keeps them. */
#pragma once

#include "protocol/voxel/cell_data.h"
#include "server/sim/change.h"

/* A change that would pass either is refused. */
enum { BLOCK_DATA_MAX = 4096, CHUNK_BLOCK_DATA_MAX = 1 << 20 };

/* Empty if it has none. The chunk is loaded, and the bytes last until it next changes. */
Bytes block_data(const Sim *sim, BlockPos cell);
/* All of a chunk's, for cell_data_next. */
Bytes block_data_records(const Chunk *chunk);
/* So that viewers hear of it: call before and after a chunk's attachments are replaced whole. */
void block_data_note_all(Sim *sim, ChunkPos position);
