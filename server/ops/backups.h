/* The `backup` command, the schedule, and the rescue of a world that has lost its files. One runs
 * at a time, on a thread of its own. Call from the loop thread. */
#pragma once

#include "server/command/command.h"
#include "server/ops/metrics.h"
#include "storage/db/backup.h"

typedef struct Backups Backups;

/* The arguments outlive it, but for the shell's world, which backups_destroy does not need. The
 * shell's `wake` asks for a call of backups_advance. */
Backups *backups_create(const Shell *shell, const KeyPair *key, Metrics *metrics);
/* Cancels a backup that is under way, but sees a rescue through. Call after the last save, and
 * before the world is closed. Takes NULL too. */
void backups_destroy(Backups *backups);

/* Takes in a finished backup, reporting any damage in it, and starts one that is due. With
 * `stopping` it cancels instead, so that a long backup never holds up the last save. */
void backups_advance(Backups *backups, Damage *damage, bool stopping);

json_t *run_backup(Call *call);
