/* All that one commit writes. */
#pragma once

#include "storage/chunk_rows.h"
#include "storage/player_rows.h"
#include "storage/row_changes.h"
#include "storage/state_row.h"

typedef struct {
    ChunkPos position;
    Chunk *chunk; /* a reference that the batch owns */
    uint64_t revision;
} ChunkSnapshot;

typedef struct {
    ARRAY(ChunkSnapshot) chunks;
    PlayerRows players;
    RowChanges changes;
    Clock clock;

    /* The outcome. */
    bool committed;
    int64_t chunks_stored;
    Error error;
} SaveBatch;

/* In one transaction. Fills in the outcome. */
void save_batch_write(Database *database, SaveBatch *batch);
/* Leaves it empty. */
void save_batch_free(SaveBatch *batch);
