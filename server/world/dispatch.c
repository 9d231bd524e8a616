/* Hands the queued tasks to the workers, and takes in what they finish. */
#include "server/world/chunk_entry.h"

void world_start_jobs(World *world) {
    static Job *(*const create[TASK_COUNT])(World *, ChunkEntry *) = {
        stage_job_create, blocks_job_create, mesh_job_create};
    /* Until changes are published, a mesh made of them would bear the revision from before. */
    if (world->changed.first) {
        return;
    }
    for (List *queue = world->queues; queue <= &world->queues[PRIORITY_LAST]; queue++) {
        while (queue->first && pool_has_room(world->pool)) {
            Task *task = LIST_OWNER(queue->first, Task, queued);
            list_remove(&task->queued);
            task->running = true;
            ChunkEntry *entry = LIST_OWNER(task - task->kind, ChunkEntry, tasks);
            world_submit(world, create[task->kind](world, entry));
        }
    }
}

bool world_has_backlog(const World *world) {
    bool waits = false;
    for (const List *queue = world->queues; queue <= &world->queues[PRIORITY_LAST]; queue++) {
        waits |= queue->first != NULL;
    }
    return waits;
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
