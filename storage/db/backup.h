/* Copies of a world's folder. These wait for the disk, so call them on a thread of their own. */
#pragma once

#include <stdatomic.h>

#include "base/keys.h"
#include "storage/db/database.h"

typedef enum {
    BACKUP_MADE,
    BACKUP_DAMAGED, /* it is made, but has the damage that the world has */
    BACKUP_EXISTS,
    BACKUP_FAILED
} BackupOutcome;

static inline bool backup_was_made(BackupOutcome outcome) {
    return outcome == BACKUP_MADE || outcome == BACKUP_DAMAGED;
}

typedef struct {
    Database *world; /* the writer's connection, which is used only once its files are lost */
    const KeyPair *key;
    atomic_bool cancelled; /* any thread may set it; the backup then fails, unless it is a rescue */
    /* Puts what else a restore needs into the unfinished folder, and on disk. It may be NULL. */
    bool (*add_files)(void *context, const char *folder, Error *error);
    void *context;
} BackupSource;

/* Tells this world's backups from those of others in the same folder. */
typedef struct {
    char text[9];
} BackupTag;

BackupTag backup_tag(const BackupSource *source);

/* Makes `parent`/`name` a world folder, for its owner alone, with every commit that has returned.
 * It appears whole and on disk or not at all, and takes the place of nothing but an empty folder.
 * With `marked` it gets a file by which backup_is_disposable knows it. Sets the error unless it is
 * made and passes an audit. */
BackupOutcome backup_write(BackupSource *source, const char *parent, const char *name, bool marked,
                           Error *error);

/* Whether it was marked under this very name, and no server has used it as its world. */
bool backup_is_disposable(const char *parent, const char *name);
/* Whether its audit found nothing. */
bool backup_is_sound(const char *parent, const char *name);
/* The name goes at once, so a crash leaves no half of a backup under it. */
bool backup_remove(const BackupSource *source, const char *parent, const char *name, Error *error);
