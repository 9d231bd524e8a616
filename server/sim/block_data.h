/* Bytes of its own for a block, such as a sign's text, which change_set_data sets. They are stored
 * with its chunk, and go when the block is replaced; turning or opening it keeps them. */
#pragma once

#include "server/sim/change.h"

/* A change that would pass either is refused. */
enum { BLOCK_DATA_MAX = 4096, CHUNK_BLOCK_DATA_MAX = 1 << 20 };

/* Empty if it has none. The chunk is loaded, and the bytes last until it next changes. */
Bytes block_data(const Sim *sim, BlockPos cell);
