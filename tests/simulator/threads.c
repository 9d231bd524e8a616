#include "tests/simulator/threads.h"

#include "server/world/pool.h"
#include "storage/db/writer.h"
#include "storage/tables/save_batch.h"
#include "tests/simulator/chance.h"

enum { JOBS_MAX = 48 };

typedef ARRAY(Job *) Jobs;

static struct Pool {
    Worker worker;
    Jobs waiting, done;
} the_pool;

static struct Writer {
    Database *database;
    WriteBatch write;
    SaveBatch *batch;
    CommitStage stage;
} the_writer;

static void run_job(size_t index) {
    Job *job = the_pool.waiting.items[index];
    ARRAY_SWAP_REMOVE(&the_pool.waiting, index);
    job->run(job, &the_pool.worker);
    ARRAY_PUSH(&the_pool.done, job);
}

int threads_run_jobs(uint64_t *random, int most) {
    int count = MIN_OF(most, (int)the_pool.waiting.count);
    for (int i = 0; i < count; i++) {
        run_job((size_t)between(random, 0, (int)the_pool.waiting.count - 1));
    }
    return count;
}

Pool *pool_start(const Setup *setup, Wake wake, Error *error) {
    (void)wake, (void)error;
    the_pool = (Pool){{setup}};
    return &the_pool;
}

void pool_stop(Pool *pool) {
    while (pool_collect(pool, true)) {
    }
    ARRAY_FREE(&pool->waiting);
    worker_free(&pool->worker);
}

bool pool_has_room(const Pool *pool) {
    return pool->waiting.count + pool->done.count < JOBS_MAX;
}

void pool_submit(Pool *pool, Job *job) {
    ARRAY_PUSH(&pool->waiting, job);
}

int pool_collect(Pool *pool, bool wait) {
    while (wait && pool->waiting.count) {
        run_job(0);
    }
    Jobs done = pool->done;
    pool->done = (Jobs){0};
    ARRAY_EACH (i, &done) {
        done.items[i]->finish(done.items[i]);
    }
    free(done.items);
    return (int)done.count;
}

CommitStage threads_commit_stage(void) {
    return the_writer.stage;
}

void threads_advance_commit(void) {
    if (the_writer.stage == COMMIT_SUBMITTED) {
        the_writer.write(the_writer.database, the_writer.batch);
        the_writer.stage = COMMIT_WRITTEN;
    } else if (the_writer.stage == COMMIT_WRITTEN) {
        the_writer.stage = COMMIT_REPORTED;
    }
}

Writer *writer_start(Database *database, WriteBatch write, Wake wake, Error *error) {
    (void)wake, (void)error;
    the_writer = (Writer){database, write};
    return &the_writer;
}

void writer_stop(Writer *writer) {
    *writer = (Writer){0};
}

void writer_submit(Writer *writer, SaveBatch *batch) {
    writer->batch = batch;
    writer->stage = COMMIT_SUBMITTED;
}

bool writer_finished(Writer *writer, bool wait) {
    while (wait && writer->stage != COMMIT_REPORTED) {
        threads_advance_commit();
    }
    bool finished = writer->stage == COMMIT_REPORTED;
    writer->stage = finished ? COMMIT_NONE : writer->stage;
    return finished;
}
