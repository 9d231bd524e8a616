#include "server/world/land_hold.h"

#include <inttypes.h>

bool land_check_size(BlockPos first, BlockPos last, Error *error) {
    BlockPos low = block_lowest(first, last), high = block_highest(first, last);
    int64_t chunks = chunk_rect_count((ChunkRect){chunk_containing(low), chunk_containing(high)});
    int64_t cells = (int64_t)(high.x - low.x + 1) * (high.y - low.y + 1) * (high.z - low.z + 1);
    return (chunks <= BOX_CHUNKS_MAX && cells <= BOX_CELLS_MAX) ||
           FAIL(error,
                "the box has %" PRId64 " blocks in %" PRId64
                " chunks; the limits are %d blocks and %d chunks",
                cells, chunks, BOX_CELLS_MAX, BOX_CHUNKS_MAX);
}

LandHold land_of_box(BlockPos first, BlockPos last, Need need) {
    BlockPos low = block_lowest(first, last), high = block_highest(first, last);
    /* A change at the box's edge reaches the next block, such as a bed's other half. */
    BlockPos margin = {need == NEED_AREA, 0, need == NEED_AREA};
    return (LandHold){
        chunk_containing(low),
        chunk_containing(high),
        {chunk_containing(block_minus(low, margin)), chunk_containing(block_plus(high, margin))},
        need};
}

int64_t land_chunk_count(const LandHold *land) {
    int32_t ring = land->need == NEED_AREA;
    return chunk_rect_count(chunk_rect_grown(land->reach, ring, ring));
}

static void set_held(World *world, LandHold *land, bool is_held) {
    if (is_held != land->is_held) {
        EACH_BETWEEN (ChunkPos, at, land->reach.low, land->reach.high) {
            if (is_held && chunk_in_world(at)) {
                world_hold(world, at, land->need, PRIORITY_FIRST);
            } else if (chunk_in_world(at)) {
                world_release(world, at, land->need);
            }
        }
    }
    land->is_held = is_held;
}

void land_hold(World *world, LandHold *land) {
    set_held(world, land, true);
}

void land_release(World *world, LandHold *land) {
    set_held(world, land, false);
}

/* Or has failed, which matters only if a change reaches into it. */
static bool margin_is_loaded(const World *world, const LandHold *land) {
    EACH_BETWEEN (ChunkPos, at, land->reach.low, land->reach.high) {
        if (chunk_in_world(at) && !world_area_ready(world, at) && !world_area_failure(world, at)) {
            return false;
        }
    }
    return true;
}

LandState land_state(const World *world, const LandHold *land, Error *cause) {
    bool needs_area = land->need == NEED_AREA;
    EACH_BETWEEN (ChunkPos, at, land->low, land->high) {
        if (needs_area ? !world_area_ready(world, at) : !world_chunk(world, at)) {
            const char *failure =
                (needs_area ? world_area_failure : world_chunk_failure)(world, at);
            error_set(cause, "%s", failure ? failure : "");
            return failure ? LAND_UNREADABLE : LAND_LOADING;
        }
        if (world_is_set_aside(world, at)) {
            error_set(cause, "chunk %d,%d is damaged, and is set aside", at.x, at.z);
            return LAND_UNREADABLE;
        }
    }
    return !needs_area || margin_is_loaded(world, land) ? LAND_LOADED : LAND_LOADING;
}
