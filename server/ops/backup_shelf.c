#include "server/ops/backup_shelf.h"

#include <string.h>

#include "base/os/folders.h"
#include "base/text.h"
#include "server/report/log.h"

#define STAMP "%Y%m%d-%H%M%S-"

/* 0 if it is not the name of one of this world's. */
static time_t time_of_name(const char *name, BackupTag tag) {
    struct tm parts = {0};
    const char *rest = strptime(name, STAMP, &parts);
    return rest && strcmp(rest, tag.text) == 0 ? timegm(&parts) : 0;
}

/* Oldest first. A folder that cannot be read has none, and writing to it says why. */
static TextList list_own(const char *folder, BackupTag tag) {
    TextList all = {0}, names = {0};
    (void)folder_list_names(folder, &all);
    ARRAY_EACH (i, &all) {
        const char *name = all.items[i];
        if (time_of_name(name, tag) && backup_is_disposable(folder, name)) {
            ARRAY_PUSH(&names, text_copy(name));
        }
    }
    text_list_free(&all);
    return names;
}

time_t backup_shelf_newest(const BackupSource *source, const char *folder, time_t now) {
    BackupTag tag = backup_tag(source);
    TextList names = list_own(folder, tag);
    time_t newest = 0;
    ARRAY_EACH (i, &names) {
        time_t made = time_of_name(names.items[i], tag);
        newest = made <= now ? made : newest;
    }
    text_list_free(&names);
    return newest;
}

BackupOutcome backup_shelf_add(BackupSource *source, const char *folder, time_t now, int keep,
                               Error *error) {
    BackupTag tag = backup_tag(source);
    char stamp[32], name[64];
    struct tm parts;
    if (!gmtime_r(&now, &parts) || !strftime(stamp, sizeof stamp, STAMP, &parts)) {
        error_set(error, "cannot name a backup, as the clock is out of range");
        return BACKUP_FAILED;
    }
    text_print(name, sizeof name, "%s%s", stamp, tag.text);
    /* Listed first, so that the new one stays even if the clock was set back. */
    TextList older = list_own(folder, tag);
    BackupOutcome outcome = backup_write(source, folder, name, true, error);
    bool made = backup_was_made(outcome);
    if (made) {
        log_line(LOG_INFO, "backed up to %s/%s", folder, name);
    }
    size_t last_sound = SIZE_MAX;
    for (size_t i = 0; outcome == BACKUP_DAMAGED && i < older.count; i++) {
        last_sound = backup_is_sound(folder, older.items[i]) ? i : last_sound;
    }
    for (size_t i = 0; made && i < older.count && older.count - i >= (size_t)keep; i++) {
        Error cause;
        if (i != last_sound && !backup_remove(source, folder, older.items[i], &cause)) {
            log_line(LOG_WARNING, "%s", cause.message);
        }
    }
    text_list_free(&older);
    return outcome;
}
