/* Linked in place of the server's threads (world/pool.c and storage/writer.c). The jobs and the
 * commits are the real ones, but run when the simulator says. There is one server at a time. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Runs up to `most` of the waiting jobs, in any order. Returns how many. */
int threads_run_jobs(uint64_t *random, int most);

typedef enum { COMMIT_NONE, COMMIT_SUBMITTED, COMMIT_WRITTEN, COMMIT_REPORTED } CommitStage;

CommitStage threads_commit_stage(void);
/* Writes the batch that was submitted, or lets the server see the outcome of one that is written.
 */
void threads_advance_commit(void);
