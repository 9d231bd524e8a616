/* Logs what others do to a world's files that stops no commit, but that the host should know. */
#pragma once

#include "server/sim/sim.h"

/* A zeroed one is ready. */
typedef struct {
    char *folder;           /* where it was last seen */
    int64_t told_log_bytes; /* 0 while the log is of its usual size */
} FileAlerts;

void file_alerts_tick(FileAlerts *alerts, const Sim *sim);
void file_alerts_free(FileAlerts *alerts);
