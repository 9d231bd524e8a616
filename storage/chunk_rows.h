/* Stored chunks, and the machines in them. A machine is one row, kept with its master's chunk;
 * every chunk that it reaches into is stored too. */
#pragma once

#include "protocol/voxel/chunk.h"
#include "storage/station_rows.h"

/* How many ids the world has given out. */
typedef struct {
    size_t blocks, items;
} IdCounts;

/* Sets *chunk to NULL if none is stored. False means that it is not known whether one is. The
 * caller frees `stations` either way. */
bool chunk_row_read(Database *database, ChunkPos position, IdCounts ids, Chunk **chunk,
                    StationRows *stations, Error *error);

/* Inside a transaction. */
void chunk_row_write(Database *database, ChunkPos position, const Chunk *chunk);
