#include "server/game/paths/paths.h"

#include "server/game/creatures/creatures.h"
#include "server/sim/ticking.h"

enum {
    QUEUE_MAX = 4096,
    JOBS_MAX = 4,           /* and no more than half of the workers */
    JOB_NODES = 32768,      /* that its searches may take */
    NODES_PER_TICK = 12288, /* that they do take, for each of those jobs */
    SNAPSHOT_REACH = 10,    /* in chunks from the walker */
    SNAPSHOT_MARGIN = 2,    /* round it and its goal */
    LATE_TICKS = 2,
};

typedef struct {
    uint32_t creature;
    uint64_t ticket;
} Asker;

typedef struct {
    Asker asker;
    Search search;
    ChunkRect area;
    ARRAY(Chunk *) chunks; /* row by row; NULL for one that does not tick */
    Path path;
} PathTask;

typedef struct {
    Job job;
    ARRAY(PathTask) tasks;
    int nodes;
    uint64_t start_tick;
    bool is_running;
} PathJob;

typedef struct {
    Asker queue[QUEUE_MAX];
    size_t first;
    PathJob jobs[JOBS_MAX];
    int64_t nodes_in_hand;
    uint64_t tickets;
    PathStats stats;
} Paths;

extern const Feature paths_feature;

static const Component request_component = {sizeof(PathRequest)};

static Paths *paths_of(const Sim *sim) {
    return sim_state(sim, &paths_feature);
}

PathRequest *path_request_of(Creature *creature) {
    return entity_component(&creature->entity, &request_component);
}

bool path_ask(Sim *sim, Creature *creature) {
    Paths *paths = paths_of(sim);
    PathRequest *request = path_request_of(creature);
    if (!request->ticket && paths->stats.waiting < QUEUE_MAX) {
        request->ticket = ++paths->tickets;
        paths->queue[(paths->first + paths->stats.waiting++) % QUEUE_MAX] =
            (Asker){creature->entity.id, request->ticket};
    }
    return request->ticket != 0;
}

Walker walker_of(const Sim *sim, const CreatureKind *kind, BodySize size) {
    return (Walker){sim->space, sim->content->rules.items, squeezed(size),
                    kind_does(kind, DOES_SCHEDULE)};
}

static bool is_behind(const Sim *sim) {
    const PathJob *jobs = paths_of(sim)->jobs;
    for (const PathJob *job = jobs; job < jobs + JOBS_MAX; job++) {
        if (job->is_running && sim->tick >= job->start_tick + LATE_TICKS) {
            return true;
        }
    }
    return false;
}

PathStats path_stats(const Sim *sim) {
    return paths_of(sim)->stats;
}

static const Chunk *snapshot_at(const void *source, ChunkPos position) {
    const PathTask *task = source;
    ChunkPos low = task->area.low;
    int32_t width = task->area.high.x - low.x + 1;
    return chunk_rect_holds(task->area, position)
               ? task->chunks.items[(position.z - low.z) * width + position.x - low.x]
               : NULL;
}

static void run_job(Job *base, Worker *worker) {
    (void)worker;
    PathJob *job = (PathJob *)base;
    ARRAY_EACH (i, &job->tasks) {
        PathTask *task = &job->tasks.items[i];
        task->search.walker.space = (Space){task->search.walker.space.blocks, snapshot_at, task};
        job->nodes += path_search(&task->search, &task->path);
    }
}

/* The answers wait for the tick, since the game may be closing. */
static void finish_job(Job *base) {
    PathJob *job = (PathJob *)base;
    job->is_running = false;
    ARRAY_EACH (i, &job->tasks) {
        PathTask *task = &job->tasks.items[i];
        ARRAY_EACH (at, &task->chunks) {
            chunk_release(task->chunks.items[at]);
        }
        ARRAY_FREE(&task->chunks);
    }
}

/* NULL if it is gone, or no longer waits for that answer. */
static Creature *creature_waiting(const Sim *sim, Asker asker) {
    Creature *creature = active_creature_by_id(sim, asker.creature);
    return creature && path_request_of(creature)->ticket == asker.ticket ? creature : NULL;
}

static void hand_out_answers(Sim *sim, Paths *paths, PathJob *job) {
    ARRAY_EACH (i, &job->tasks) {
        Creature *creature = creature_waiting(sim, job->tasks.items[i].asker);
        if (creature) {
            PathRequest *request = path_request_of(creature);
            request->answer = job->tasks.items[i].path;
            request->is_answered = true;
            request->ticket = 0;
            creature_wait(sim, creature, 0);
        }
    }
    paths->stats.searches += job->tasks.count;
    paths->stats.nodes += (uint64_t)job->nodes;
    paths->nodes_in_hand -= job->nodes;
    job->tasks.count = 0;
    job->nodes = 0;
}

static PathTask task_for(const Sim *sim, Creature *creature, Asker asker) {
    const PathRequest *request = path_request_of(creature);
    ChunkPos own = creature->entity.chunk, far = chunk_containing(request->goal.cell);
    far.x = CLAMP(far.x, own.x - SNAPSHOT_REACH, own.x + SNAPSHOT_REACH);
    far.z = CLAMP(far.z, own.z - SNAPSHOT_REACH, own.z + SNAPSHOT_REACH);
    ChunkRect both = {{MIN_OF(own.x, far.x), MIN_OF(own.z, far.z)},
                      {MAX_OF(own.x, far.x), MAX_OF(own.z, far.z)}};
    PathTask task = {asker,
                     {walker_of(sim, creature->kind, creature->entity.size),
                      creature->entity.motion.feet, request->goal, request->barred,
                      request->nodes_max},
                     chunk_rect_grown(both, SNAPSHOT_MARGIN, SNAPSHOT_MARGIN)};
    EACH_BETWEEN (ChunkPos, at, task.area.low, task.area.high) {
        ARRAY_PUSH(&task.chunks, chunk_is_ticking(sim, at)
                                     ? chunk_retain((Chunk *)world_chunk(sim->world, at))
                                     : NULL);
    }
    return task;
}

static void start_job(Sim *sim, Paths *paths, PathJob *job) {
    for (int nodes = 0; paths->stats.waiting && nodes < JOB_NODES; paths->stats.waiting--) {
        Asker asker = paths->queue[paths->first];
        paths->first = (paths->first + 1) % QUEUE_MAX;
        Creature *creature = creature_waiting(sim, asker);
        if (creature) {
            ARRAY_PUSH(&job->tasks, task_for(sim, creature, asker));
            nodes += path_request_of(creature)->nodes_max;
        }
    }
    if (job->tasks.count) {
        job->job = (Job){run_job, finish_job};
        job->start_tick = sim->tick;
        job->is_running = true;
        world_submit(sim->world, &job->job);
    }
}

static void tick(Sim *sim) {
    Paths *paths = paths_of(sim);
    int count = CLAMP(sim->setup->workers / 2, 1, JOBS_MAX);
    paths->nodes_in_hand = MIN_OF(paths->nodes_in_hand, 0) + (int64_t)count * NODES_PER_TICK;
    for (PathJob *job = paths->jobs; job < paths->jobs + count; job++) {
        if (!job->is_running) {
            hand_out_answers(sim, paths, job);
            if (paths->nodes_in_hand > 0) {
                start_job(sim, paths, job);
            }
        }
    }
}

static void free_state(void *state) {
    for (int i = 0; i < JOBS_MAX; i++) {
        ARRAY_FREE(&((Paths *)state)->jobs[i].tasks);
    }
}

const Feature paths_feature = {sizeof(Paths), .tick = tick, .free = free_state,
                               .is_behind = is_behind};
