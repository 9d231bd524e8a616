#include "server/far/far.h"

#include "server/sim/commits.h"

/* However often its land changes, an entry is made anew only after this long. */
enum { FRESH_TICKS = 3 * TICKS_PER_SECOND };

typedef struct {
    Job job;
    Sim *sim;
    FarEntry *entry;
    FarProduct product;
    bool is_done;
} FarJob;

struct FarEntry {
    FarForm form;
    FarKey key;
    int holds;
    Payload payload; /* its revision is 0 until it has been made */
    uint64_t made_tick;
    bool is_outdated, is_running;
    FarJob *job; /* that has begun */
    ListLink queued, cached;
    size_t cached_bytes;
};

typedef struct {
    Map entries;
    List queues[FAR_FORM_COUNT]; /* bounded by the holds */
    List cached;                 /* those with bytes, least recently used first */
    FarStats stats;
    int running;
    bool is_map_paused, is_stopping;
    ChunkList committing; /* those of the last commit, until their entries are outdated */
} Far;

extern const Feature far_feature;

static Far *far_of(const Sim *sim) {
    return sim_state(sim, &far_feature);
}

static uint64_t number_of(FarForm form, FarKey key) {
    return (uint64_t)form << 48 | far_key_number(key);
}

static void drop_job(FarEntry *entry) {
    if (entry->job) {
        far_product_free(&entry->job->product);
        free(entry->job);
        entry->job = NULL;
    }
}

static void drop_bytes(Far *far, FarEntry *entry) {
    list_remove(&entry->cached);
    far->stats.cache_bytes -= entry->cached_bytes;
    entry->cached_bytes = 0;
    buffer_free(&entry->payload.whole);
    buffer_free(&entry->payload.patch);
}

/* Call when it may have lost its last use. */
static void review(Far *far, FarEntry *entry) {
    if (entry->holds || entry->is_running) {
        return;
    }
    list_remove(&entry->queued);
    entry->is_outdated |= entry->job != NULL;
    drop_job(entry);
    if (!entry->cached.list) {
        free(map_remove(&far->entries, number_of(entry->form, entry->key)));
    }
}

FarEntry *far_hold(Sim *sim, FarForm form, FarKey key) {
    Far *far = far_of(sim);
    FarEntry *entry = map_get(&far->entries, number_of(form, key));
    if (!entry) {
        entry = memory_copy(&(FarEntry){form, key}, sizeof *entry);
        map_put(&far->entries, number_of(form, key), entry);
    }
    entry->holds++;
    return entry;
}

void far_release(Sim *sim, FarEntry *entry) {
    entry->holds--;
    review(far_of(sim), entry);
}

static void trim(Far *far, size_t limit) {
    while (far->stats.cache_bytes > limit && far->cached.first != far->cached.last) {
        FarEntry *oldest = LIST_OWNER(far->cached.first, FarEntry, cached);
        drop_bytes(far, oldest);
        review(far, oldest);
    }
}

static void take_payload(Sim *sim, FarEntry *entry, FarProduct *product) {
    Far *far = far_of(sim);
    Payload made = product->payload;
    if (made.hash != entry->payload.hash || !entry->cached.list) { /* or its patch still serves */
        drop_bytes(far, entry);
        entry->payload = made;
        product->payload = (Payload){0};
        entry->cached_bytes = sizeof *entry + made.whole.capacity + made.patch.capacity;
        far->stats.cache_bytes += entry->cached_bytes;
    }
    entry->payload.revision = ++far->stats.made;
    entry->made_tick = sim->real_tick;
    entry->is_outdated |= product->is_partial;
    list_append(&far->cached, &entry->cached);
    trim(far, (size_t)sim->settings->far_cache_mib << 20);
}

static void run(Job *base, Worker *worker) {
    FarJob *job = (FarJob *)base;
    job->is_done = far_product_advance(&job->product, worker);
}

static void start_jobs(Sim *sim);

static void finish(Job *base) {
    FarJob *job = (FarJob *)base;
    Sim *sim = job->sim;
    Far *far = far_of(sim);
    FarEntry *entry = job->entry;
    if (job->product.rows.count && !far->is_stopping && !commit_failure(sim)) {
        row_changes_join(commit_rows(sim), &job->product.rows);
        commit_soon(sim);
    }
    row_changes_free(&job->product.rows);
    if (job->is_done) {
        take_payload(sim, entry, &job->product);
        drop_job(entry);
    } else {
        list_append(&far->queues[entry->form], &entry->queued);
    }
    entry->is_running = false;
    far->running--;
    review(far, entry);
    start_jobs(sim);
}

static void start(Sim *sim, FarEntry *entry) {
    if (!entry->job) {
        entry->job = NEW(FarJob);
        entry->job->sim = sim;
        entry->job->entry = entry;
        FarProduct *product = &entry->job->product;
        product->form = entry->form;
        product->key = entry->key;
        if (entry->form == FAR_TILE) {
            buffer_append(&product->earlier, entry->payload.whole.data, entry->payload.whole.size);
        }
        entry->is_outdated = false;
    }
    entry->job->job = (Job){run, finish};
    entry->is_running = true;
    far_of(sim)->running++;
    world_submit(sim->world, &entry->job->job);
}

/* The other half of the workers stays free for chunks. */
static void start_jobs(Sim *sim) {
    Far *far = far_of(sim);
    List *last = &far->queues[far->is_map_paused ? FAR_TILE : FAR_FORM_COUNT - 1];
    for (List *queue = far->queues; queue <= last; queue++) {
        while (queue->first && !far->is_stopping &&
               far->running < MAX_OF(sim->setup->workers / 2, 1) &&
               !world_has_backlog(sim->world)) {
            start(sim, LIST_OWNER(list_take_first(queue), FarEntry, queued));
        }
    }
}

const Payload *far_ask(Sim *sim, FarEntry *entry, uint64_t known) {
    Far *far = far_of(sim);
    const Payload *payload = &entry->payload;
    bool is_fresh = payload->revision && !entry->job &&
                    (!entry->is_outdated || sim->real_tick < entry->made_tick + FRESH_TICKS);
    if (is_fresh && payload->hash == known) {
        return payload;
    }
    if (is_fresh && entry->cached.list) {
        list_append(&far->cached, &entry->cached);
        return payload;
    }
    if (!entry->queued.list && !entry->is_running) {
        list_append(&far->queues[entry->form], &entry->queued);
        start_jobs(sim);
    }
    return NULL;
}

void far_pause_map(Sim *sim, bool is_paused) {
    far_of(sim)->is_map_paused = is_paused;
    start_jobs(sim);
}

FarStats far_stats(const Sim *sim) {
    return far_of(sim)->stats;
}

static void outdate(Far *far, ChunkPos chunk) {
    for (FarForm form = FAR_TILE; form <= FAR_PICTURE; form++) {
        for (int32_t level = 0; level <= FAR_BUILD_LEVEL_MAX; level++) {
            GridPos at = grid_containing(area_of_chunk(chunk).min, far_form_span(form, level));
            FarEntry *entry = map_get(&far->entries, number_of(form, (FarKey){level, at.x, at.z}));
            if (entry) {
                entry->is_outdated = true;
            }
        }
    }
}

/* Workers read the disk, so a change counts once its commit is over. */
static void settle(Far *far) {
    for (size_t i = 0; i < far->committing.count && far->entries.count; i++) {
        outdate(far, far->committing.items[i]);
    }
    far->committing.count = 0;
}

static void fill_batch(Sim *sim, SaveBatch *batch) {
    Far *far = far_of(sim);
    settle(far);
    ARRAY_EACH (i, &batch->chunks) {
        ARRAY_PUSH(&far->committing, batch->chunks.items[i].position);
    }
}

static void tick(Sim *sim) {
    if (!commit_stats(sim).in_flight) {
        settle(far_of(sim));
    }
    start_jobs(sim);
}

static void stop(Sim *sim) {
    far_of(sim)->is_stopping = true;
}

static void free_state(void *state) {
    Far *far = state;
    size_t cursor = 0;
    for (FarEntry *entry; (entry = map_next(&far->entries, &cursor)); free(entry)) {
        drop_job(entry);
        drop_bytes(far, entry);
    }
    map_free(&far->entries);
    ARRAY_FREE(&far->committing);
}

const Feature far_feature = {sizeof(Far), .fill_batch = fill_batch, .stop = stop,
                             .free = free_state, .real_tick = tick};
