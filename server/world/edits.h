/* Changing chunks, and passing the changes on to viewers and to storage.
 * Only the game's door (game/door.h) changes them. Each change needs its area to be ready. */
#pragma once

#include "server/world/world.h"
#include "storage/writer.h"

/* Past this many cells, viewers get the whole chunk again. */
enum { CHANGED_CELLS_MAX = 1024 };

void world_set_block(World *world, BlockPos block, BlockId id);
/* Takes the reference. False, with nothing changed, if a chunk has all the machines it may have. */
bool world_add_machine(World *world, Machine *machine);
void world_remove_machine(World *world, Machine *machine);

typedef struct {
    ChunkPos position;
    const Chunk *chunk;
    const uint16_t *cells; /* may repeat */
    size_t cell_count;     /* over CHANGED_CELLS_MAX, the list is not complete */
    bool machines;
} ChunkChange;

typedef struct {
    void (*blocks_changed)(void *context, const ChunkChange *change);
    void (*mesh_changed)(void *context, ChunkPos position);
    void *context;
} ChangeListener;

/* Reports all that has changed since the last call. */
void world_publish_changes(World *world, const ChangeListener *listener);

/* Whether there are changes that are in no batch. */
bool world_has_changes_to_save(const World *world);
void world_fill_batch(World *world, SaveBatch *batch);
/* Takes the outcome. A commit cleans only the revisions that it wrote. */
void world_settle_batch(World *world, const SaveBatch *batch);
