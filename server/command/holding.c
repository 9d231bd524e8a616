/* The chunks and the job that a call waits for. */
#include "server/command/command.h"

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
    Error error;
    if (!land_check_size(first, last, &error)) {
        return reply_error("too_large", "%s", error.message);
    }
    call->land = land_of_box(first, last, call->command->reads_one_chunk ? NEED_CHUNK : NEED_AREA);
    land_hold(call->sim->world, &call->land);
    call->loaded = false;
    return NULL;
}

json_t *call_hold_area(Call *call, Area area) {
    return call_hold_box(call, (BlockPos){area.min.x, 0, area.min.z},
                         (BlockPos){area.max.x, 0, area.max.z});
}

void call_release_box(Call *call) {
    land_release(call->sim->world, &call->land);
}

json_t *call_check_loaded(Call *call) {
    if (call->is_cancelled) {
        return reply_error("cancelled", "it was cancelled, and nothing was changed");
    }
    Error cause;
    LandState state =
        call->land.is_held ? land_state(call->sim->world, &call->land, &cause) : LAND_LOADED;
    call->loaded = state == LAND_LOADED;
    return state == LAND_UNREADABLE ? reply_error("unreadable", "%s", cause.message) : NULL;
}
