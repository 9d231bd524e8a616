/* The thread that writes the world file, one batch in one transaction at a time.
 * Call from the loop thread. */
#pragma once

#include "base/os/threads.h"
#include "storage/db/database.h"

typedef struct SaveBatch SaveBatch;
typedef struct Writer Writer;

/* Commits a batch, and notes the outcome in it. */
typedef void (*WriteBatch)(Database *database, SaveBatch *batch);

/* Until the writer stops, only its thread may use `database`. */
Writer *writer_start(Database *database, WriteBatch write, Wake wake, Error *error);
/* Call with no batch in flight. */
void writer_stop(Writer *writer);

/* The batch is the writer's until writer_finished says otherwise; no other may be submitted. */
void writer_submit(Writer *writer, SaveBatch *batch);
/* Whether the batch in flight has its outcome. True once for each batch. */
bool writer_finished(Writer *writer, bool wait);
