#include "server/sim/commits.h"

#include "server/report/log.h"
#include "server/sim/events.h"
#include "server/world/station_store.h"

enum { CHUNK_SECONDS = 4, CLOCK_SECONDS = 60, RETRY_TICKS = TICKS_PER_SECOND, TRIES_AT_STOP = 3 };

typedef struct {
    CommitStats stats;
    Writer *writer;
    SaveBatch batch;
    RowChanges rows; /* for the next batch */
    bool wanted;     /* something outside the chunks should not wait */
    bool probe_due;  /* nothing has shown lately that the files are in place */
    bool failing;
    bool is_lost; /* the files are, so it fails for good */
    uint64_t retry_tick;
    Error failure;
} Commits;

extern const Feature commits_feature;

static Commits *commits_of(const Sim *sim) {
    return sim_state(sim, &commits_feature);
}

RowChanges *commit_rows(Sim *sim) {
    return &commits_of(sim)->rows;
}

void commit_soon(Sim *sim) {
    commits_of(sim)->wanted = true;
}

static bool is_wanted(const Sim *sim) {
    return commits_of(sim)->wanted || world_has_changes_to_save(sim->world);
}

uint64_t commit_ticket(const Sim *sim) {
    return commits_of(sim)->stats.started + is_wanted(sim);
}

bool commit_is_done(const Sim *sim, uint64_t ticket) {
    return commits_of(sim)->stats.committed >= ticket;
}

const char *commit_failure(const Sim *sim) {
    const Commits *commits = commits_of(sim);
    return commits->failing ? commits->failure.message : NULL;
}

bool commit_check(const Sim *sim, Verdict *refusal) {
    return !commit_failure(sim) ||
           REFUSE(refusal, "cannot_save", "the server cannot save just now");
}

CommitStats commit_stats(const Sim *sim) {
    return commits_of(sim)->stats;
}

static void submit(Commits *commits, bool is_probe) {
    commits->batch.is_probe = commits->stats.is_probe = is_probe;
    commits->probe_due = false;
    commits->stats.in_flight = true;
    writer_submit(commits->writer, &commits->batch);
}

static void start_commit(Sim *sim, Commits *commits) {
    row_changes_join(&commits->batch.changes, &commits->rows); /* first: they may be older rows */
    world_fill_batch(sim->world, &commits->batch);
    commits->batch.clock.age = (int64_t)sim->tick;
    SIM_CALL_HOOK(sim, fill_batch, sim, &commits->batch);
    commits->wanted = false;
    commits->stats.started++;
    submit(commits, false);
}

static void alert(const Sim *sim, const char *text) {
    events_report(sim, (Event){EVENT_ALERT, .text = text}, NULL);
}

static void report_failure(Sim *sim, Commits *commits) {
    const FileWatch *watch = sim->setup->database->watch;
    if (commits->batch.found_damage) {
        damage_report(world_damage(sim->world), "%s", commits->batch.error.message);
    }
    if (file_watch_loss(watch) && !commits->is_lost) {
        commits->is_lost = true;
        log_line(LOG_ERROR, "%s, so nothing more can be saved, and edits are refused. %s",
                 file_watch_loss(watch),
                 file_watch_can_rescue(watch)
                     ? "Do not kill the server: it is rescuing the world"
                     : "What it confirmed last may be gone. Stop it with Ctrl-C or SIGTERM, and "
                       "run hamlet check to see what the folder holds");
        alert(sim, "The server has lost its world's files, and refuses edits. Read its log.");
    } else if (!commits->failing) {
        log_line(LOG_ERROR, "cannot save, so edits are refused until it works again: %s",
                 commits->batch.error.message);
        alert(sim, "The server cannot save, and refuses edits until it can. Its log says why.");
    }
}

static void note_failure(Sim *sim, Commits *commits) {
    report_failure(sim, commits);
    commits->failure = commits->batch.error;
    commits->retry_tick = sim->real_tick + RETRY_TICKS;
    commits->wanted = true;
    row_changes_join(&commits->batch.changes, &commits->rows);
    row_changes_join(&commits->rows, &commits->batch.changes);
    SIM_CALL_HOOK(sim, batch_failed, sim, &commits->batch);
}

static void note_success(Sim *sim, Commits *commits) {
    if (commits->failing) {
        log_line(LOG_INFO, "saving works again");
        alert(sim, "The server can save again.");
    }
    commits->stats.committed = commits->stats.started;
    commits->stats.chunks_stored = commits->batch.chunks_stored;
    commits->stats.held_log_bytes = commits->batch.held_log_bytes;
}

static void collect(Sim *sim, bool wait) {
    Commits *commits = commits_of(sim);
    if (!commits->stats.in_flight || !writer_finished(commits->writer, wait)) {
        return;
    }
    commits->stats.in_flight = false;
    if (commits->batch.is_probe && commits->batch.committed) {
        return;
    }
    (commits->batch.committed ? note_success : note_failure)(sim, commits);
    commits->failing = !commits->batch.committed;
    world_settle_batch(sim->world, &commits->batch);
    save_batch_free(&commits->batch);
}

bool commits_open(Sim *sim, Wake wake, Error *error) {
    commits_of(sim)->writer = writer_start(sim->setup->database, save_batch_write, wake, error);
    return commits_of(sim)->writer != NULL;
}

void commits_collect(Sim *sim) {
    collect(sim, false);
}

void commits_submit(Sim *sim) {
    Commits *commits = commits_of(sim);
    if (commits->stats.in_flight || sim->real_tick < commits->retry_tick) {
        return;
    }
    if (is_wanted(sim)) {
        start_commit(sim, commits);
    } else if (commits->probe_due) {
        submit(commits, true);
    }
}

bool commits_close(Sim *sim, Error *error) {
    Commits *commits = commits_of(sim);
    collect(sim, true);
    world_save_some(sim->world, 1);
    commits->wanted = true; /* for the clock, if nothing else */
    for (int tries = 0; tries < TRIES_AT_STOP && is_wanted(sim); tries++) {
        start_commit(sim, commits);
        collect(sim, true);
    }
    writer_stop(commits->writer);
    return !is_wanted(sim) || FAIL(error, "%s: %s",
                                   commits->is_lost ? "the world's files were lost"
                                                    : "changes that were never confirmed are lost",
                                   commits->failure.message);
}

static void start(Sim *sim, Database *database) {
    commits_of(sim)->stats.chunks_stored = state_chunk_count(database);
}

/* What changes by itself asks for a commit at most once a second, and is on disk within five. */
static void tick(Sim *sim) {
    if (sim->real_tick % TICKS_PER_SECOND == 0) {
        /* A quarter of the chunks, then a third of what is left, and so on. */
        uint64_t second = sim->real_tick / TICKS_PER_SECOND;
        world_save_some(sim->world, CHUNK_SECONDS - second % CHUNK_SECONDS);
        Commits *commits = commits_of(sim);
        commits->probe_due = true;
        commits->wanted |= world_has_changed_stations(sim->world) || second % CLOCK_SECONDS == 0;
    }
}

static void free_state(void *state) {
    row_changes_free(&((Commits *)state)->rows);
}

const Feature commits_feature = {sizeof(Commits), start, .real_tick = tick, .free = free_state};
