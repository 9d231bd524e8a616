/* Puts changed chunks and stations into batches for storage, and takes the outcome. */
#include "server/world/chunk_entry.h"

void world_save_some(World *world, size_t share) {
    List *later = &world->to_save[SAVE_LATER];
    size_t count = 0;
    for (const ListLink *link = later->first; link; link = link->next) {
        count++;
    }
    for (count = (count + share - 1) / share; count > 0 && later->first; count--) {
        list_append(&world->to_save[SAVE_NOW], later->first);
    }
}

bool world_has_changes_to_save(const World *world) {
    return world->to_save[SAVE_NOW].first != NULL;
}

static void fill_stations(World *world, SaveBatch *batch) {
    row_changes_join(&batch->changes, &world->removed_rows);
    while (world_has_changed_stations(world)) {
        ListLink *link = list_take_first(&world->changed_stations);
        station_row_put(&batch->changes, &LIST_OWNER(link, Station, to_save)->row);
    }
    world->pins_in_flight = world->pins.count;
}

/* After a failure the rows go into the next batch, and the pins stay. */
static void settle_stations(World *world, const SaveBatch *batch) {
    size_t done = batch->committed ? world->pins_in_flight : 0;
    for (size_t i = 0; i < world->pins.count; i++) {
        if (i < done) {
            world_release(world, world->pins.items[i], NEED_SURFACE);
        } else {
            world->pins.items[i - done] = world->pins.items[i];
        }
    }
    world->pins.count -= done;
}

/* What happens by itself crosses borders: water on one side sets a timer on the other. A crash must
 * not keep the one without the other. */
static void hurry_neighbours(World *world, ChunkPos position) {
    for (int i = 0; i < NEIGHBOURHOOD && world->to_save[SAVE_LATER].first; i++) {
        ChunkEntry *entry = entry_at(world, chunk_neighbour(position, i));
        if (entry && entry->to_save.list == &world->to_save[SAVE_LATER]) {
            list_append(&world->to_save[SAVE_NOW], &entry->to_save);
        }
    }
}

void world_fill_batch(World *world, SaveBatch *batch) {
    fill_stations(world, batch);
    while (world_has_changes_to_save(world)) {
        ChunkEntry *entry =
            LIST_OWNER(list_take_first(&world->to_save[SAVE_NOW]), ChunkEntry, to_save);
        hurry_neighbours(world, entry->position);
        if (!entry->is_set_aside) { /* whatever was let through, its row is not written over */
            ARRAY_PUSH(&batch->chunks,
                       (ChunkSnapshot){entry->position, world_lasting_chunk(world, entry->position),
                                       entry->unsaved_revision, entry->is_untouched});
        }
    }
}

void world_settle_batch(World *world, const SaveBatch *batch) {
    settle_stations(world, batch);
    ARRAY_EACH (i, &batch->chunks) {
        const ChunkSnapshot *snapshot = &batch->chunks.items[i];
        ChunkEntry *entry = entry_at(world, snapshot->position);
        if (!batch->committed) {
            list_append(&world->to_save[SAVE_NOW], &entry->to_save);
        } else if (snapshot->revision == entry->unsaved_revision) {
            entry->unsaved_revision = 0;
            cache_review(world, entry);
        }
    }
}
