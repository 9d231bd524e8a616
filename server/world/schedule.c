/* Turns holds into queued tasks: which are wanted, which are ready, and which goes first. */
#include "base/numbers.h"
#include "server/world/chunk_entry.h"

static ChunkEntry *find_or_add(World *world, ChunkPos position) {
    ChunkEntry *entry = entry_at(world, position);
    if (!entry) {
        entry = NEW(ChunkEntry);
        entry->position = position;
        entry->blocks.wanted_revision = entry->mesh.wanted_revision = world->clock;
        memset(entry->priorities, PRIORITY_LAST, sizeof entry->priorities);
        for (TaskKind kind = 0; kind < TASK_COUNT; kind++) {
            entry->tasks[kind].kind = kind;
        }
        map_put(&world->entries, chunk_key(position), entry);
    }
    return entry;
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
    ChunkEntry *entry = find_or_add(world, position);
    bool first = entry->holds[need] == 0, sooner = priority < entry->priorities[need];
    entry->holds[need] += holds;
    if (!first && !sooner) {
        return;
    }
    entry->priorities[need] = (uint8_t)priority;
    for (int i = foundations[need].first; i <= foundations[need].last; i++) {
        hold(world, chunk_neighbour(position, i), foundations[need].need, priority, first);
    }
    entry_review(world, entry);
}

void world_hold(World *world, ChunkPos position, Need need, int priority) {
    hold(world, position, need, MIN_OF(priority, PRIORITY_LAST), 1);
}

void world_release(World *world, ChunkPos position, Need need) {
    ChunkEntry *entry = entry_at(world, position);
    if (--entry->holds[need] > 0) {
        return;
    }
    entry->priorities[need] = PRIORITY_LAST;
    for (int i = foundations[need].first; i <= foundations[need].last; i++) {
        world_release(world, chunk_neighbour(position, i), foundations[need].need);
    }
    entry_review(world, entry);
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
static Need need_served(const World *world, const ChunkEntry *entry, TaskKind kind) {
    if (entry->tasks[kind].running || entry->failure) {
        return NEED_COUNT;
    }
    if (kind == TASK_STAGE && entry->stage == STAGE_NONE) {
        return entry->holds[NEED_SURFACE] ? NEED_SURFACE : NEED_COUNT;
    }
    if (kind == TASK_STAGE) {
        bool ready = entry->stage == STAGE_TERRAIN && entry->holds[NEED_CHUNK] &&
                     surfaces_ready(world, entry->position);
        return ready ? NEED_CHUNK : NEED_COUNT;
    }
    Need need = kind == TASK_MESH ? NEED_MESH_PAYLOAD : NEED_BLOCKS_PAYLOAD;
    const PayloadState *made = kind == TASK_MESH ? &entry->mesh : &entry->blocks;
    bool ready = entry->holds[need] && made->payload.revision < made->wanted_revision &&
                 world_area_ready(world, entry->position);
    return ready ? need : NEED_COUNT;
}

void entry_review(World *world, ChunkEntry *entry) {
    for (Task *task = entry->tasks; task < entry->tasks + TASK_COUNT; task++) {
        Need need = need_served(world, entry, task->kind);
        if (need == NEED_COUNT) {
            list_remove(&task->queued);
        } else if (task->queued.list != &world->queues[entry->priorities[need]]) {
            list_append(&world->queues[entry->priorities[need]], &task->queued);
        }
    }
    cache_review(world, entry);
}

void entry_review_neighbours(World *world, ChunkPos position) {
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        ChunkEntry *entry = entry_at(world, chunk_neighbour(position, i));
        if (entry) {
            entry_review(world, entry);
        }
    }
}

void world_retry(World *world) {
    size_t cursor = 0;
    for (ChunkEntry *entry;
         world->failed_entries && (entry = map_next(&world->entries, &cursor));) {
        if (entry->failure) {
            free(entry->failure);
            entry->failure = NULL;
            world->failed_entries--;
            entry_review(world, entry);
        }
    }
}
