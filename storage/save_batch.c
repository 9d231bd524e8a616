#include "storage/save_batch.h"

void save_batch_write(Database *database, SaveBatch *batch) {
    database_begin(database);
    row_changes_write(database, &batch->changes); /* first, as they may set damaged rows aside */
    ARRAY_EACH (i, &batch->chunks) {
        chunk_row_write(database, batch->chunks.items[i].position, batch->chunks.items[i].chunk);
    }
    ARRAY_EACH (i, &batch->players) {
        player_row_write(database, &batch->players.items[i]);
    }
    state_write_clock(database, batch->clock);
    batch->chunks_stored = state_chunk_count(database);
    batch->committed = database_end(database, &batch->error);
}

void save_batch_free(SaveBatch *batch) {
    ARRAY_EACH (i, &batch->chunks) {
        chunk_release(batch->chunks.items[i].chunk);
    }
    ARRAY_FREE(&batch->chunks);
    ARRAY_FREE(&batch->players);
    row_changes_free(&batch->changes);
}
