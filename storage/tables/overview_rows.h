/* How stored chunks look from above. It is a cache: a chunk's row goes whenever the chunk is
 * written, and one that is absent or damaged is simply made again. */
#pragma once

#include "protocol/voxel/chunk.h"
#include "storage/db/audit.h"
#include "storage/db/row_changes.h"

/* `record` lasts for the call. False if it is of no use. */
typedef bool OverviewTaker(void *context, ChunkPos position, Bytes record);

/* Offers the record of each stored chunk in the rectangle, and adds those without one to `lacking`.
 */
bool overview_rows_read(Database *database, ChunkRect rect, OverviewTaker *take, void *context,
                        ChunkList *lacking, Error *error);

/* The blocks of a stored chunk, and what tells this state of them from any other. */
typedef struct {
    Chunk *chunk; /* NULL if there is none, or it is damaged */
    uint8_t seal[8];
} OverviewSource;

/* The caller releases the chunk, on failure too. */
bool overview_source_read(Database *database, ChunkPos position, IdCounts ids,
                          OverviewSource *source, Error *error);
/* It is stored only if the chunk is then still as it was read. */
void overview_row_put(RowChanges *changes, ChunkPos position, const OverviewSource *source,
                      Bytes record);
