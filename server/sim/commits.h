/* Group commit: each commit takes all that changed since the last, and a change is confirmed only
 * once its commit has returned. What a failed commit held stays in memory, and is tried again. One
 * is in flight at a time, and they are numbered from 1. */
#pragma once

#include "server/sim/sim.h"

/* Changes to rows that go with the next commit. */
RowChanges *commit_rows(Sim *sim);
/* Asks for one. Changes to chunks do so themselves. */
void commit_soon(Sim *sim);
/* The number of the commit that will hold every change made so far. */
uint64_t commit_ticket(const Sim *sim);
bool commit_is_done(const Sim *sim, uint64_t ticket);
/* Why the last one failed, or NULL while saving works. Until then nothing new is started. */
const char *commit_failure(const Sim *sim);
/* The same for a player. */
bool commit_check(const Sim *sim, Verdict *refusal);

typedef struct {
    uint64_t started, committed;
    bool in_flight, is_probe; /* a probe writes nothing */
    int64_t chunks_stored, held_log_bytes;
} CommitStats;

CommitStats commit_stats(const Sim *sim);

/* These are the frame's. `wake` asks for a call of commits_collect. */
bool commits_open(Sim *sim, Wake wake, Error *error);
/* Starts a commit if one is wanted and none is in flight. Viewers must have been told of the
 * changes, so that they hear of them before they hear `saved`. */
void commits_submit(Sim *sim);
void commits_collect(Sim *sim);
/* Waits until all is on disk. False if that failed, so that changes are lost. */
bool commits_close(Sim *sim, Error *error);
