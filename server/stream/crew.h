/* Threads that share a short loop with the loop thread, which waits for them. */
#pragma once

#include <stddef.h>

#include "server/content/settings.h"

enum { CREW_MAX = NETWORK_THREADS_MAX, CREW_SLICE = 16 };

typedef struct Crew Crew;

/* Does the items from `first` up to `end`, at most CREW_SLICE. `member` tells the threads apart,
 * and the caller's is 0. */
typedef void CrewTask(void *context, int member, size_t first, size_t end);

/* With `size` members, counting the caller; fewer, if threads cannot be started. */
Crew *crew_start(int size);
void crew_stop(Crew *crew);
/* Returns once all `count` items are done. The caller does all that nobody else has taken, so it
 * never waits for a thread to wake. */
void crew_run(Crew *crew, size_t count, CrewTask *task, void *context);
