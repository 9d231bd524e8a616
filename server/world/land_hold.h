/* Keeps the chunks of a box of blocks loaded, for a command or a mod. */
#pragma once

#include "server/world/world.h"

/* The most that one box may cover. */
enum { BOX_CHUNKS_MAX = 1024, BOX_CELLS_MAX = 1 << 22 };

typedef struct {
    ChunkPos low, high; /* the chunks of the box */
    ChunkRect reach;    /* those, and the ones into which a change at its edge reaches */
    Need need;
    bool is_held;
} LandHold;

typedef enum { LAND_LOADING, LAND_LOADED, LAND_UNREADABLE } LandState;

/* For these two, the corners are in the world, in any order. */
bool land_check_size(BlockPos first, BlockPos last, Error *error);
/* It is not held yet. `need` is NEED_CHUNK to read it, or NEED_AREA to change it. */
LandHold land_of_box(BlockPos first, BlockPos last, Need need);
/* How many chunks holding it loads. */
int64_t land_chunk_count(const LandHold *land);

/* Each does nothing if that is so already. */
void land_hold(World *world, LandHold *land);
void land_release(World *world, LandHold *land);
/* Sets the cause for land that is unreadable. */
LandState land_state(const World *world, const LandHold *land, Error *cause);
