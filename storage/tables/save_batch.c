#include "storage/tables/save_batch.h"

static bool commit(Database *database, SaveBatch *batch) {
    database_begin(database);
    row_changes_write(database, &batch->changes); /* first, as they may set damaged rows aside */
    ARRAY_EACH (i, &batch->chunks) {
        const ChunkSnapshot *snapshot = &batch->chunks.items[i];
        if (snapshot->is_untouched) {
            chunk_row_remove(database, snapshot->position);
        } else {
            chunk_row_write(database, snapshot->position, snapshot->chunk);
        }
    }
    ARRAY_EACH (i, &batch->players) {
        player_row_write(database, &batch->players.items[i]);
    }
    state_write_clock(database, batch->clock);
    batch->chunks_stored = state_chunk_count(database);
    bool committed = database_end(database, &batch->error);
    batch->found_damage = !committed && database_found_damage(database);
    return committed;
}

void save_batch_write(Database *database, SaveBatch *batch) {
    FileWatch *watch = database->watch;
    bool written = file_watch_may_write(watch) && (batch->is_probe || commit(database, batch));
    batch->committed = file_watch_confirm(watch, &batch->error) && written;
    batch->held_log_bytes = file_watch_held_log_bytes(watch);
    if (batch->committed && !batch->is_probe) {
        file_watch_note_age(watch, batch->clock.age);
    }
}

void save_batch_free(SaveBatch *batch) {
    ARRAY_EACH (i, &batch->chunks) {
        chunk_release(batch->chunks.items[i].chunk);
    }
    ARRAY_FREE(&batch->chunks);
    ARRAY_FREE(&batch->players);
    row_changes_free(&batch->changes);
}
