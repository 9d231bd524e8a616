/* Turns holds into jobs: which are wanted, which are ready, and which goes first. */
#include "base/numbers.h"
#include "server/world/slot.h"

static Slot *find_or_add(World *world, ChunkPos position) {
    Slot *slot = slot_at(world, position);
    if (!slot) {
        slot = NEW(Slot);
        slot->position = position;
        slot->blocks.wanted_revision = slot->mesh.wanted_revision = world->clock;
        memset(slot->priorities, PRIORITY_LAST, sizeof slot->priorities);
        for (TaskKind kind = 0; kind < TASK_COUNT; kind++) {
            slot->tasks[kind].kind = kind;
        }
        map_put(&world->slots, chunk_key(position), slot);
    }
    return slot;
}

/* What a need rests on, and on which neighbours: from `first` to `last`. */
static const struct {
    Need need;
    int first, last;
} foundations[NEED_COUNT] = {
    [NEED_SURFACE] = {.last = -1},
    [NEED_CHUNK] = {NEED_SURFACE, 0, NEIGHBOURHOOD - 1},
    [NEED_AREA] = {NEED_CHUNK, 0, NEIGHBOURHOOD - 1},
    [NEED_BLOCKS_PAYLOAD] = {NEED_AREA, NEIGHBOURHOOD_CENTRE, NEIGHBOURHOOD_CENTRE},
    [NEED_MESH_PAYLOAD] = {NEED_AREA, NEIGHBOURHOOD_CENTRE, NEIGHBOURHOOD_CENTRE},
};

/* With `holds` 0, this only passes a better priority down. */
static void hold(World *world, ChunkPos position, Need need, int priority, uint32_t holds) {
    Slot *slot = find_or_add(world, position);
    bool first = slot->holds[need] == 0, sooner = priority < slot->priorities[need];
    slot->holds[need] += holds;
    if (!first && !sooner) {
        return;
    }
    slot->priorities[need] = (uint8_t)priority;
    for (int i = foundations[need].first; i <= foundations[need].last; i++) {
        hold(world, chunk_neighbour(position, i), foundations[need].need, priority, first);
    }
    slot_review(world, slot);
}

void world_hold(World *world, ChunkPos position, Need need, int priority) {
    hold(world, position, need, MIN_OF(priority, PRIORITY_LAST), 1);
}

void world_release(World *world, ChunkPos position, Need need) {
    Slot *slot = slot_at(world, position);
    if (--slot->holds[need] > 0) {
        return;
    }
    slot->priorities[need] = PRIORITY_LAST;
    for (int i = foundations[need].first; i <= foundations[need].last; i++) {
        world_release(world, chunk_neighbour(position, i), foundations[need].need);
    }
    slot_review(world, slot);
}

static bool surfaces_ready(const World *world, ChunkPos position) {
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        if (!world_surface(world, chunk_neighbour(position, i))) {
            return false;
        }
    }
    return true;
}

/* The need that the task would serve, or NEED_COUNT if it cannot or need not start. */
static Need need_served(const World *world, const Slot *slot, TaskKind kind) {
    if (slot->tasks[kind].running || slot->failure) {
        return NEED_COUNT;
    }
    if (kind == TASK_STAGE && slot->stage == STAGE_NONE) {
        return slot->holds[NEED_SURFACE] ? NEED_SURFACE : NEED_COUNT;
    }
    if (kind == TASK_STAGE) {
        bool ready = slot->stage == STAGE_TERRAIN && slot->holds[NEED_CHUNK] &&
                     surfaces_ready(world, slot->position);
        return ready ? NEED_CHUNK : NEED_COUNT;
    }
    Need need = kind == TASK_MESH ? NEED_MESH_PAYLOAD : NEED_BLOCKS_PAYLOAD;
    const PayloadSlot *made = kind == TASK_MESH ? &slot->mesh : &slot->blocks;
    bool ready = slot->holds[need] && made->payload.revision < made->wanted_revision &&
                 world_area_ready(world, slot->position);
    return ready ? need : NEED_COUNT;
}

void slot_review(World *world, Slot *slot) {
    for (Task *task = slot->tasks; task < slot->tasks + TASK_COUNT; task++) {
        Need need = need_served(world, slot, task->kind);
        if (need == NEED_COUNT) {
            list_remove(&task->queued);
        } else if (task->queued.list != &world->queues[slot->priorities[need]]) {
            list_append(&world->queues[slot->priorities[need]], &task->queued);
        }
    }
    cache_review(world, slot);
}

void slot_review_neighbours(World *world, ChunkPos position) {
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        Slot *slot = slot_at(world, chunk_neighbour(position, i));
        if (slot) {
            slot_review(world, slot);
        }
    }
}

void world_start_jobs(World *world) {
    static Job *(*const create[TASK_COUNT])(World *, Slot *) = {stage_job_create, blocks_job_create,
                                                                mesh_job_create};
    /* Until changes are published, a mesh made of them would bear the revision from before. */
    if (world->changed.first) {
        return;
    }
    for (List *queue = world->queues; queue <= &world->queues[PRIORITY_LAST]; queue++) {
        while (queue->first && pool_has_room(world->pool)) {
            Task *task = LIST_OWNER(queue->first, Task, queued);
            list_remove(&task->queued);
            task->running = true;
            Slot *slot = LIST_OWNER(task - task->kind, Slot, tasks);
            world_submit(world, create[task->kind](world, slot));
        }
    }
}

void world_submit(World *world, Job *job) {
    world->stats.jobs_run++;
    pool_submit(world->pool, job);
}

bool world_advance(World *world, bool wait) {
    if (wait) {
        world_start_jobs(world);
    }
    int finished = pool_collect(world->pool, wait);
    world_start_jobs(world);
    cache_trim(world);
    return finished > 0;
}

void world_retry(World *world) {
    size_t cursor = 0;
    for (Slot *slot; world->failed_slots && (slot = map_next(&world->slots, &cursor));) {
        if (slot->failure) {
            free(slot->failure);
            slot->failure = NULL;
            world->failed_slots--;
            slot_review(world, slot);
        }
    }
}
