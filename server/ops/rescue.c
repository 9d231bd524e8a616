#include "server/ops/rescue.h"

#include <libgen.h>

#include "base/text.h"
#include "server/report/log.h"
#include "storage/db/folder.h"

enum { RESCUES_IN_ONE_FOLDER_MAX = 1000 };

static bool rescue_into(BackupSource *source, const char *parent, const char *world, Error *error) {
    BackupOutcome outcome = BACKUP_EXISTS;
    for (int number = 1; outcome == BACKUP_EXISTS && number <= RESCUES_IN_ONE_FOLDER_MAX;
         number++) {
        char *name = text_format("%s" RESCUE_INFIX "%d", world, number);
        outcome = backup_write(source, parent, name, false, error);
        if (backup_was_made(outcome)) {
            log_line(LOG_WARNING,
                     "rescued the world, with all that was confirmed, to %s/%s. Stop this server "
                     "with Ctrl-C or SIGTERM, and put that folder in the world's place",
                     parent, name);
        }
        free(name);
    }
    return backup_was_made(outcome);
}

bool rescue_world(BackupSource *source, const char *backup_dir, Error *error) {
    char *folder = file_watch_folder(source->world->watch);
    char *for_parent = text_copy(folder), *for_name = text_copy(folder);
    const char *parents[] = {dirname(for_parent), folder, backup_dir}, *name = basename(for_name);
    bool rescued = false;
    for (size_t i = 0; i < COUNT_OF(parents) && !rescued; i++) {
        rescued = parents[i] && rescue_into(source, parents[i], name, error);
    }
    free(for_name);
    free(for_parent);
    free(folder);
    return rescued ||
           FAIL(error,
                "the world is not rescued, and ends with this server: make room, as it tries again "
                "every %d s and when it stops, or type \"backup DIR\" at its console. %s",
                RESCUE_RETRY_S, error->message);
}
