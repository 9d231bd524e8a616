/* Worker threads. Call from the loop thread. Jobs start in the order of submission, so callers keep
 * their own queues by priority, and hand over only as much as keeps the threads busy. */
#pragma once

#include "base/list.h"
#include "base/os/threads.h"
#include "server/world/worker.h"

/* The first member of a larger struct, which holds the inputs and the results. */
typedef struct Job {
    void (*run)(struct Job *job, Worker *worker); /* on a worker */
    void (*finish)(struct Job *job);              /* then on the loop thread; frees the job */
    ListLink link;
} Job;

typedef struct Pool Pool;

Pool *pool_start(const Setup *setup, Wake wake, Error *error);
/* Finishes every job first. */
void pool_stop(Pool *pool);

bool pool_has_room(const Pool *pool);
void pool_submit(Pool *pool, Job *job);
/* Finishes the jobs that have run, and returns how many. With `wait`, blocks until there are some,
 * unless none is under way. */
int pool_collect(Pool *pool, bool wait);
