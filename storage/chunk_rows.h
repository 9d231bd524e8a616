/* Stored chunks, and the machines in them. A machine is one row, kept with its master's chunk;
 * every chunk that it reaches into is stored too. */
#pragma once

#include "protocol/voxel/chunk.h"
#include "storage/database.h"

/* Sets *chunk to NULL if none is stored. False means that it is not known whether one is. */
bool chunk_row_read(Database *database, ChunkPos position, size_t id_count, Chunk **chunk,
                    Error *error);

/* Inside a transaction. */
void chunk_row_write(Database *database, ChunkPos position, const Chunk *chunk);
