/* What a chunk lost when it was regenerated, so that it can be put back. A row commits with its
 * chunk. */
#pragma once

#include "protocol/voxel/chunk.h"
#include "storage/db/audit.h"
#include "storage/tables/station_rows.h"

/* Cells in a row that held `built`, where the generator has `natural`. */
typedef struct {
    uint16_t first, last;
    BlockId built, natural;
} CellRun;

/* A container; or a machine with any part in the chunk, whole. */
typedef struct {
    Machine *machine; /* or NULL */
    StationRow row;
    ARRAY(BlockId) blocks; /* its own, or one for each cell of the machine's box */
} LostStation;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(CellRun) runs;
    ARRAY(LostStation) stations;
    Chunk *rest; /* only its drops and attachments count */
} ChunkLoss;

void chunk_loss_free(ChunkLoss *loss);

void regenerated_row_put(RowChanges *changes, int64_t id, const ChunkLoss *loss);
/* Inside a transaction. False if it is absent or damaged. `loss` is empty, and the caller frees it
 * either way. */
bool regenerated_row_read(Database *database, int64_t id, IdCounts ids, ChunkLoss *loss);
void regenerated_rows_remove(RowChanges *changes, int64_t first_id, int64_t last_id);
