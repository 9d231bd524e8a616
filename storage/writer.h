/* The thread that writes the world file, one batch in one transaction at a time.
 * Call from the loop thread. */
#pragma once

#include "storage/chunk_rows.h"
#include "storage/player_rows.h"
#include "storage/row_changes.h"
#include "storage/state_row.h"
#include "storage/wake.h"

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

typedef struct Writer Writer;

/* Until the writer stops, only its thread may use `database`. */
Writer *writer_start(Database *database, Wake wake, Error *error);
/* Call with no batch in flight. */
void writer_stop(Writer *writer);

/* The batch is the writer's until writer_finished says otherwise; no other may be submitted. */
void writer_submit(Writer *writer, SaveBatch *batch);
/* Whether the batch in flight has its outcome. True once for each batch. */
bool writer_finished(Writer *writer, bool wait);

/* Leaves it empty. */
void save_batch_free(SaveBatch *batch);
