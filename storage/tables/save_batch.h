/* All that one commit writes. */
#pragma once

#include "storage/db/row_changes.h"
#include "storage/tables/chunk_rows.h"
#include "storage/tables/player_rows.h"
#include "storage/tables/state_row.h"

typedef struct {
    ChunkPos position;
    Chunk *chunk; /* a reference that the batch owns */
    uint64_t revision;
    bool is_untouched; /* again, so its row goes */
} ChunkSnapshot;

typedef struct SaveBatch {
    ARRAY(ChunkSnapshot) chunks;
    PlayerRows players;
    RowChanges changes;
    Clock clock;
    bool is_probe; /* it writes nothing, and only learns whether the files are still in place */

    /* The outcome. */
    bool committed;
    bool found_damage; /* which is why it failed */
    int64_t chunks_stored, held_log_bytes;
    Error error;
} SaveBatch;

/* In one transaction. Fills in the outcome. The connection is one that schema_open made writable.
 */
void save_batch_write(Database *database, SaveBatch *batch);
/* Leaves it empty. */
void save_batch_free(SaveBatch *batch);
