#include "server/stream/crew.h"

#include <stdbool.h>
#include <uv.h>

#include "base/memory.h"
#include "base/numbers.h"

enum { SHARED_ITEMS_MIN = 4 * CREW_SLICE }; /* fewer take less time than waking a thread */

struct Crew {
    uv_thread_t threads[CREW_MAX];
    int thread_count;

    uv_mutex_t mutex; /* for the rest */
    uv_cond_t has_work, is_done;
    int last_member;
    CrewTask *task;
    void *context;
    size_t count, taken, done;
    bool is_stopping;
};

/* With the mutex held. */
static void do_slices(Crew *crew, int member) {
    while (crew->taken < crew->count) {
        size_t first = crew->taken, end = crew->taken = MIN_OF(first + CREW_SLICE, crew->count);
        uv_mutex_unlock(&crew->mutex);
        crew->task(crew->context, member, first, end);
        uv_mutex_lock(&crew->mutex);
        crew->done += end - first;
    }
}

/* It keeps the loop thread's priority, since that waits for it. */
static void help(void *context) {
    Crew *crew = context;
    uv_mutex_lock(&crew->mutex);
    for (int member = ++crew->last_member; !crew->is_stopping;) {
        do_slices(crew, member);
        uv_cond_signal(&crew->is_done);
        uv_cond_wait(&crew->has_work, &crew->mutex);
    }
    uv_mutex_unlock(&crew->mutex);
}

Crew *crew_start(int size) {
    Crew *crew = NEW(Crew);
    memory_check_status(uv_mutex_init(&crew->mutex));
    memory_check_status(uv_cond_init(&crew->has_work));
    memory_check_status(uv_cond_init(&crew->is_done));
    while (crew->thread_count + 1 < MIN_OF(size, CREW_MAX) &&
           uv_thread_create(&crew->threads[crew->thread_count], help, crew) == 0) {
        crew->thread_count++;
    }
    return crew;
}

void crew_stop(Crew *crew) {
    uv_mutex_lock(&crew->mutex);
    crew->is_stopping = true;
    uv_cond_broadcast(&crew->has_work);
    uv_mutex_unlock(&crew->mutex);
    for (int i = 0; i < crew->thread_count; i++) {
        (void)uv_thread_join(&crew->threads[i]); /* fails only for one that was never started */
    }
    uv_cond_destroy(&crew->is_done);
    uv_cond_destroy(&crew->has_work);
    uv_mutex_destroy(&crew->mutex);
    free(crew);
}

void crew_run(Crew *crew, size_t count, CrewTask *task, void *context) {
    uv_mutex_lock(&crew->mutex);
    crew->task = task;
    crew->context = context;
    crew->count = count;
    crew->taken = crew->done = 0;
    if (count >= SHARED_ITEMS_MIN) {
        uv_cond_broadcast(&crew->has_work);
    }
    do_slices(crew, 0);
    while (crew->done < count) {
        uv_cond_wait(&crew->is_done, &crew->mutex);
    }
    uv_mutex_unlock(&crew->mutex);
}
