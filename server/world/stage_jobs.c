/* The jobs that take a chunk to its next stage. */
#include "server/content/multiblocks.h"
#include "server/report/log.h"
#include "server/world/chunk_entry.h"
#include "storage/tables/chunk_rows.h"

typedef struct {
    Job job;
    World *world;
    ChunkEntry *entry; /* for the loop thread alone */
    ChunkPos position;
    Chunk *chunk;
    StoredChunk stored;
    Stage reached;
    Surface *surface;
    char *failure;
    bool found_damage; /* which is why it failed */
    const Surface *surfaces[NEIGHBOURHOOD];
} StageJob;

/* Signs machines anew whose templates have changed only in their ports or their blocks' names. */
static void refit_machines(const Multiblocks *multiblocks, StoredChunk *stored) {
    Map unfit = {0}; /* a set of signatures that were sought in vain */
    ARRAY_EACH (i, &stored->stations) {
        StationRow *row = &stored->stations.items[i];
        const Machine *machine = chunk_machine_at(stored->chunk, row->position);
        const Multiblock *multiblock =
            machine ? multiblocks_find(multiblocks, machine->name) : NULL;
        if (!multiblock || map_get(&unfit, row->signature) == multiblock->name) {
            continue;
        }
        if (multiblock_had_signature(multiblock, row->signature, &row->ports)) {
            row->switched_ports =
                multiblock_carry_switches(multiblock, &row->ports, row->switched_ports);
            row->signature = multiblock->signature;
            row->ports = multiblock->port_list;
        } else if (row->ports.count == 0) {
            map_put(&unfit, row->signature, multiblock->name);
        }
    }
    map_free(&unfit);
}

static bool read_stored(Worker *worker, StageJob *job, Error *error) {
    const Setup *setup = worker->setup;
    if (!setup->path) {
        return true;
    }
    return worker_reader(worker, error) &&
           chunk_row_read(worker->reader, job->position,
                          (IdCounts){setup->content.blocks.count, setup->content.items.count},
                          &job->stored, error);
}

/* What players meet where a chunk is damaged: plainly not land, and nothing to fall through. */
static Chunk *stand_in(const BlockTable *blocks) {
    BlockId solid = BLOCK_AIR;
    Error unused; /* every generator has bedrock */
    (void)block_table_find(blocks, "bedrock", &solid, &unused);
    Chunk *chunk = chunk_create();
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        section_fill(&chunk->sections[i], solid);
    }
    return chunk;
}

static void run_terrain(Job *base, Worker *worker) {
    StageJob *job = (StageJob *)base;
    Error error;
    if (!read_stored(worker, job, &error)) {
        job->failure = text_copy(error.message);
        job->found_damage = worker->reader && database_found_damage(worker->reader);
        stored_chunk_free(&job->stored);
    } else if (job->stored.chunk || job->stored.is_damaged) {
        refit_machines(&worker->setup->content.multiblocks, &job->stored);
        job->reached = STAGE_POPULATED;
        job->chunk =
            job->stored.chunk ? job->stored.chunk : stand_in(&worker->setup->content.blocks);
        job->stored.chunk = NULL;
    } else {
        job->reached = STAGE_TERRAIN;
        job->chunk = chunk_create();
    }
    /* Neighbours need the surface even when this chunk cannot be read. */
    job->surface = NEW(Surface);
    generate_terrain(worker->setup->generator, job->position,
                     job->reached == STAGE_TERRAIN ? job->chunk : NULL, job->surface);
}

static void run_populate(Job *base, Worker *worker) {
    StageJob *job = (StageJob *)base;
    generate_features(worker->setup->generator, job->position, job->surfaces, job->chunk);
    job->reached = STAGE_POPULATED;
}

static void take_result(StageJob *job) {
    ChunkEntry *entry = job->entry;
    entry->tasks[TASK_STAGE].running = false;
    entry->stage = job->reached;
    entry->chunk = job->chunk;
    job->world->stats.chunks_loaded += job->reached == STAGE_POPULATED;
    entry_review_neighbours(job->world, job->position);
}

static void take_stored(World *world, ChunkEntry *entry, StoredChunk *stored) {
    ARRAY_EACH (i, &stored->stations) {
        entry_put_station(world, entry, &stored->stations.items[i]);
    }
    entry->is_set_aside = stored->is_damaged;
    if (stored->is_damaged) {
        damage_report(&world->damage,
                      "chunk %d,%d is damaged, and is set aside: bedrock stands in for it, and its "
                      "row is kept. Restore a backup, or use hamlet check --repair",
                      entry->position.x, entry->position.z);
    }
    ARRAY_EACH (i, &stored->damage) {
        damage_report(&world->damage,
                      "the row of %s is damaged, and is moved to the table set_aside",
                      stored->damage.items[i]);
    }
    row_changes_join(&world->removed_rows, &stored->setting_aside);
    stored_chunk_free(stored);
}

static void finish_terrain(Job *base) {
    StageJob *job = (StageJob *)base;
    if (job->entry->surface) { /* from a try that failed; other jobs may be reading it */
        free(job->surface);
    } else {
        job->entry->surface = job->surface;
        const FileWatch *watch = job->failure ? job->world->setup->database->watch : NULL;
        if (job->failure && !job->found_damage && !(watch && file_watch_loss(watch))) {
            log_line(LOG_ERROR, "%s", job->failure);
        }
    }
    if (job->found_damage) {
        damage_report(&job->world->damage, "chunk %d,%d is left out: %s", job->position.x,
                      job->position.z, job->failure);
    }
    take_stored(job->world, job->entry, &job->stored);
    job->entry->failure = job->failure;
    job->world->failed_entries += job->failure != NULL;
    take_result(job);
    world_release(job->world, job->position, NEED_SURFACE);
    free(job);
}

static void finish_populate(Job *base) {
    StageJob *job = (StageJob *)base;
    job->world->stats.chunks_generated++;
    take_result(job);
    world_release(job->world, job->position, NEED_CHUNK);
    free(job);
}

Job *stage_job_create(World *world, ChunkEntry *entry) {
    StageJob *job = NEW(StageJob);
    *job = (StageJob){{run_terrain, finish_terrain}, world, entry, entry->position};
    if (entry->stage == STAGE_TERRAIN) {
        job->job = (Job){run_populate, finish_populate};
        job->chunk = entry->chunk;
        entry->chunk = NULL;
        for (int i = 0; i < NEIGHBOURHOOD; i++) {
            job->surfaces[i] = world_surface(world, chunk_neighbour(entry->position, i));
        }
    }
    world_hold(world, entry->position, job->chunk ? NEED_CHUNK : NEED_SURFACE, PRIORITY_LAST);
    return &job->job;
}
