/* Changing chunks, and passing the changes on to viewers and to storage.
 * Only server/sim/change.c changes blocks, but for the regenerating of whole chunks and for
 * passing blocks. Each change needs its area to be ready. */
#pragma once

#include "server/world/world.h"
#include "storage/db/writer.h"
#include "storage/tables/save_batch.h"

/* Past this many cells, viewers get the whole chunk again. */
enum { CHANGED_CELLS_MAX = 1024, CHANGED_DATA_MAX = 64 };

typedef enum {
    SAVE_NOW,   /* with the next commit, which it asks for */
    SAVE_LATER, /* what happens by itself can wait for world_save_some */
    URGENCY_COUNT
} Urgency;

void world_set_block(World *world, BlockPos block, BlockId id, Urgency urgency);
/* Viewers and bodies meet a passing block, but the cell's lasting one is what is stored. It ends
 * when the cell is set, or given its lasting block again; do that before letting go of the chunk.
 */
void world_set_passing_block(World *world, BlockPos block, BlockId id);
/* These two need only the chunk itself. The caller releases the second. */
BlockId world_lasting_block(const World *world, BlockPos block);
Chunk *world_lasting_chunk(const World *world, ChunkPos position);
/* Takes the reference. False, with nothing changed, if a chunk has all the machines it may have. */
bool world_add_machine(World *world, Machine *machine);
/* The caller holds a reference of its own. */
void world_remove_machine(World *world, Machine *machine);
/* Replaces the record. Viewers see it, but it is not saved. */
void world_set_machine_working(World *world, Machine *machine, bool working);
/* The same for a single block, such as a furnace. */
void world_set_block_working(World *world, BlockPos block, bool working);
/* The chunk's attachment of that name, to change. This needs only the chunk itself. */
Buffer *world_change_attachment(World *world, ChunkPos position, const char *name, Urgency urgency);
/* That the block's own data has changed, which viewers may be shown. */
void world_note_data(World *world, BlockPos block);
/* Makes its changes due with the next commit. */
void world_save_now(World *world, ChunkPos position);
/* The list to change. This needs only the chunk itself. */
Drops *world_change_drops(World *world, ChunkPos position);
/* For a chunk that has the generator's blocks, and no machine or station. It loses its drops and
 * attachments, and the next commit removes its row, unless it changes again. */
void world_unstore_chunk(World *world, ChunkPos position);

typedef struct {
    ChunkPos position;
    const Chunk *chunk;
    const uint16_t *cells; /* may repeat */
    size_t cell_count;     /* over CHANGED_CELLS_MAX, the list is not complete */
    bool machines, drops;
    const uint16_t *data_cells; /* whose own data has changed */
    size_t data_count;          /* over CHANGED_DATA_MAX, the list is not complete */
    bool working;
} ChunkChange;

typedef struct {
    void (*blocks_changed)(void *context, const ChunkChange *change);
    void (*mesh_changed)(void *context, ChunkPos position);
    void *context;
} ChangeListener;

/* Reports all that has changed since the last call. */
void world_publish_changes(World *world, const ChangeListener *listener);

/* Makes the oldest of the changes that could wait due now: one in `share` of them, rounded up. */
void world_save_some(World *world, size_t share);
/* Whether there are changes that are due and in no batch. */
bool world_has_changes_to_save(const World *world);
void world_fill_batch(World *world, SaveBatch *batch);
/* Takes the outcome. A commit cleans only the revisions that it wrote. */
void world_settle_batch(World *world, const SaveBatch *batch);
