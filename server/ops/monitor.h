/* Keeps the metrics, and serves /healthz and /metrics. HTTP has a thread of its own and reads only
 * the copy that the last tick published, so it answers while the loop thread is stuck. */
#pragma once

#include "server/ops/metrics.h"
#include "server/sim/sim.h"

typedef struct Monitor Monitor;

bool monitor_check_settings(const Settings *settings, Error *error);
/* Listens if the settings name a port. The caller destroys *monitor, on failure too. */
ExitStatus monitor_start(const Settings *settings, Monitor **monitor, Error *error);
/* Takes NULL too. */
void monitor_destroy(Monitor *monitor);

/* The rest is for the loop thread. What is written here goes out with the next tick. */
Metrics *monitor_metrics(Monitor *monitor);
/* Call after the game has collected a commit, and after it has started one. */
void monitor_watch_saving(Monitor *monitor, const Sim *sim);
void monitor_publish_tick(Monitor *monitor, const Sim *sim, uint64_t busy_ns);
