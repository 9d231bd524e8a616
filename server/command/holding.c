/* The chunks and the job that a call waits for. */
#include <inttypes.h>

#include "server/command/command.h"

static Need need_of(const Call *call) {
    return call->command->reads_one_chunk ? NEED_CHUNK : NEED_AREA;
}

static void set_holding(Call *call, bool holding) {
    World *world = call->sim->world;
    if (holding != call->holding) {
        EACH_BETWEEN (ChunkPos, at, call->held.low, call->held.high) {
            if (holding && chunk_in_world(at)) {
                world_hold(world, at, need_of(call), PRIORITY_FIRST);
            } else if (chunk_in_world(at)) {
                world_release(world, at, need_of(call));
            }
        }
    }
    call->holding = holding;
}

/* Or has failed, which matters only if a change reaches into it. */
static bool margin_is_loaded(const Call *call) {
    const World *world = call->sim->world;
    EACH_BETWEEN (ChunkPos, at, call->held.low, call->held.high) {
        if (call->holding && need_of(call) == NEED_AREA && chunk_in_world(at) &&
            !world_area_ready(world, at) && !world_area_failure(world, at)) {
            return false;
        }
    }
    return true;
}

static void finish_job(Job *job) {
    ((CommandJob *)job)->finished = true;
}

void call_allow_cancel(Call *call) {
    list_append(&call->shell->cancellable, &call->cancellable);
}

void call_start_job(Call *call, CommandJob *job, void (*run)(Job *job, Worker *worker)) {
    *job = (CommandJob){{run, finish_job}};
    call->job = job;
    world_submit(call->sim->world, &job->job);
}

json_t *call_hold_box(Call *call, BlockPos first, BlockPos last) {
    BlockPos low = block_lowest(first, last), high = block_highest(first, last);
    call->low = chunk_containing(low);
    call->high = chunk_containing(high);
    int64_t chunks = (int64_t)(call->high.x - call->low.x + 1) * (call->high.z - call->low.z + 1);
    int64_t cells = (int64_t)(high.x - low.x + 1) * (high.y - low.y + 1) * (high.z - low.z + 1);
    if (chunks > COMMAND_CHUNKS_MAX || cells > COMMAND_CELLS_MAX) {
        return reply_error("too_large",
                           "the box has %" PRId64 " blocks in %" PRId64
                           " chunks; the limits are %d blocks and %d chunks",
                           cells, chunks, COMMAND_CELLS_MAX, COMMAND_CHUNKS_MAX);
    }
    /* A change at the box's edge reaches the next block, such as a bed's other half. */
    int32_t margin = need_of(call) == NEED_AREA;
    call->held = (ChunkRect){chunk_containing(block_minus(low, (BlockPos){margin, 0, margin})),
                             chunk_containing(block_plus(high, (BlockPos){margin, 0, margin}))};
    set_holding(call, true);
    call->loaded = false;
    return NULL;
}

void call_release_box(Call *call) {
    set_holding(call, false);
}

json_t *call_check_loaded(Call *call) {
    const World *world = call->sim->world;
    if (call->is_cancelled) {
        return reply_error("cancelled", "it was cancelled, and nothing was changed");
    }
    for (ChunkPos at = call->low; at.z <= call->high.z && call->holding; at.z++) {
        for (at.x = call->low.x; at.x <= call->high.x; at.x++) {
            if (need_of(call) == NEED_AREA ? !world_area_ready(world, at)
                                           : !world_chunk(world, at)) {
                const char *failure = need_of(call) == NEED_AREA ? world_area_failure(world, at)
                                                                 : world_chunk_failure(world, at);
                return failure ? reply_error("unreadable", "%s", failure) : NULL;
            }
            if (world_is_set_aside(world, at)) {
                return reply_error("unreadable", "chunk %d,%d is damaged, and is set aside", at.x,
                                   at.z);
            }
        }
    }
    call->loaded = margin_is_loaded(call);
    return NULL;
}
