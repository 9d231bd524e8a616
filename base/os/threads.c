#include "base/os/threads.h"

#include <sched.h>
#include <sys/resource.h>

enum { NICER_BY = 10 };

/* On Linux each call is about the calling thread alone. If a sandbox refuses one, only speed is
 * lost. */
void background_enter(void) {
    (void)sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
    (void)setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICER_BY);
}
