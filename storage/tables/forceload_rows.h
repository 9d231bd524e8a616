/* The chunks that tick with nobody near. */
#pragma once

#include "protocol/voxel/coords.h"
#include "storage/db/row_changes.h"

/* Inside a transaction. */
void forceload_rows_read(Database *database, ChunkList *chunks);
void forceload_row_set(RowChanges *changes, ChunkPos position, bool forced);
