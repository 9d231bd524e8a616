#include "server/world/pool.h"

#include <uv.h>

#include "base/os/threads.h"

/* A job takes about 100 us and waking a thread about 10, so results are handed back in batches. */
enum { JOBS_PER_WORKER = 24 };

typedef struct {
    Pool *pool;
    Worker worker;
    uv_thread_t thread;
} Thread;

struct Pool {
    Wake wake;
    Thread *threads;
    int thread_count, capacity;
    int under_way; /* submitted and not finished; the loop thread's alone */

    uv_mutex_t mutex;
    uv_cond_t has_work, has_results;
    List waiting, done;
    int done_count;
    bool stopping;
};

static void work(void *context) {
    Thread *thread = context;
    Pool *pool = thread->pool;
    background_enter();
    uv_mutex_lock(&pool->mutex);
    while (!pool->stopping) {
        ListLink *link = pool->waiting.first;
        if (!link) {
            uv_cond_wait(&pool->has_work, &pool->mutex);
            continue;
        }
        list_remove(link);
        uv_mutex_unlock(&pool->mutex);
        Job *job = LIST_OWNER(link, Job, link);
        job->run(job, &thread->worker);
        uv_mutex_lock(&pool->mutex);
        list_append(&pool->done, link);
        if (++pool->done_count >= pool->capacity / 2 || !pool->waiting.first) {
            uv_mutex_unlock(&pool->mutex); /* which the woken thread takes first */
            uv_cond_signal(&pool->has_results);
            wake_up(pool->wake);
            uv_mutex_lock(&pool->mutex);
        }
    }
    uv_mutex_unlock(&pool->mutex);
}

Pool *pool_start(const Setup *setup, Wake wake, Error *error) {
    Pool *pool = NEW(Pool);
    pool->wake = wake;
    pool->capacity = setup->workers * JOBS_PER_WORKER;
    int result = uv_mutex_init(&pool->mutex);
    result = result ? result : uv_cond_init(&pool->has_work);
    result = result ? result : uv_cond_init(&pool->has_results);
    memory_check_status(result);

    pool->threads = memory_zeroed((size_t)setup->workers, sizeof(Thread));
    for (; pool->thread_count < setup->workers; pool->thread_count++) {
        Thread *thread = &pool->threads[pool->thread_count];
        *thread = (Thread){pool, {setup}};
        result = uv_thread_create(&thread->thread, work, thread);
        if (result) {
            error_set(error, "cannot start %d workers: %s", setup->workers, uv_strerror(result));
            pool_stop(pool);
            return NULL;
        }
    }
    return pool;
}

void pool_stop(Pool *pool) {
    while (pool_collect(pool, true)) {
    }
    uv_mutex_lock(&pool->mutex);
    pool->stopping = true;
    uv_cond_broadcast(&pool->has_work);
    uv_mutex_unlock(&pool->mutex);
    for (Thread *thread = pool->threads; thread < pool->threads + pool->thread_count; thread++) {
        (void)uv_thread_join(&thread->thread); /* fails only for a thread that was never started */
        worker_free(&thread->worker);
    }
    uv_cond_destroy(&pool->has_results);
    uv_cond_destroy(&pool->has_work);
    uv_mutex_destroy(&pool->mutex);
    free(pool->threads);
    free(pool);
}

bool pool_has_room(const Pool *pool) {
    return pool->under_way < pool->capacity;
}

void pool_submit(Pool *pool, Job *job) {
    pool->under_way++;
    uv_mutex_lock(&pool->mutex);
    list_append(&pool->waiting, &job->link);
    uv_mutex_unlock(&pool->mutex);
    uv_cond_signal(&pool->has_work);
}

int pool_collect(Pool *pool, bool wait) {
    List done = {0};
    uv_mutex_lock(&pool->mutex);
    while (wait && pool->under_way && !pool->done.first) {
        uv_cond_wait(&pool->has_results, &pool->mutex);
    }
    while (pool->done.first) {
        list_append(&done, pool->done.first);
    }
    int count = pool->done_count;
    pool->done_count = 0;
    uv_mutex_unlock(&pool->mutex);

    pool->under_way -= count;
    for (ListLink *link = done.first, *next; link; link = next) {
        next = link->next;
        Job *job = LIST_OWNER(link, Job, link);
        job->finish(job);
    }
    return count;
}
