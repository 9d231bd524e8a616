#include "storage/db/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/folders.h"
#include "base/text.h"

bool folder_make(const char *folder, Error *error) {
    char *path = text_format("%s/", folder);
    bool made = true;
    for (char *slash = strchr(path + 1, '/'); slash && made; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        /* The world file holds the seed and the ore key, so it is not for other users. */
        made = mkdir(path, 0750) == 0 || errno == EEXIST ||
               FAIL(error, "cannot create %s: %s", path, strerror(errno));
        *slash = '/';
    }
    free(path);
    return made;
}

bool folder_create_file(const char *path, Error *error) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0640);
    return (file >= 0 && close(file) == 0) ||
           FAIL(error, "cannot create %s: %s", path, strerror(errno));
}

int folder_lock(const char *folder, Error *error) {
    if (!folder_make(folder, error)) {
        return -1;
    }
    char *path = text_format("%s/" LOCK_FILE, folder);
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock < 0) {
        error_set(error, "cannot open %s: %s", path, strerror(errno));
    } else if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
        if (errno == EWOULDBLOCK) {
            error_set(error, "the world %s is in use by another server", folder);
        } else {
            error_set(error, "cannot lock %s: %s", path, strerror(errno));
        }
        (void)close(lock);
        lock = -1;
    }
    free(path);
    return lock;
}

static bool check_none_in(const char *parent, const char *world_name, Error *error) {
    char *prefix = text_format("%s" RESCUE_INFIX, world_name);
    TextList names = {0};
    (void)folder_list_names(parent, &names); /* one that cannot be read shows none */
    bool none = true;
    ARRAY_EACH (i, &names) {
        const char *name = names.items[i];
        char *rescue = text_format("%s/%s", parent, name);
        if (text_starts_with(name, prefix) && folder_holds(rescue, WORLD_FILE) &&
            !folder_holds(rescue, LOCK_FILE)) {
            none =
                FAIL(error,
                     "the last server lost this world's files, and rescued it to %s/%s. Put that "
                     "folder in the place of %s; or, to go on without it, give it another name",
                     parent, name, world_name);
        }
        free(rescue);
    }
    text_list_free(&names);
    free(prefix);
    return none;
}

bool folder_check_no_rescue_waits(const char *folder, Error *error) {
    char *real = realpath(folder, NULL);
    char *for_parent = text_copy(real ? real : folder), *for_name = text_copy(for_parent);
    const char *name = basename(for_name);
    bool none =
        check_none_in(dirname(for_parent), name, error) && check_none_in(folder, name, error);
    free(for_name);
    free(for_parent);
    free(real);
    return none;
}

#define DRAFT_FILE ".unfinished-world.db"

char *folder_clear_draft(const char *folder) {
    static const char *const leftovers[] = {DRAFT_FILE, DRAFT_FILE "-wal", DRAFT_FILE "-shm",
                                            DRAFT_FILE "-journal"};
    for (size_t i = 0; i < COUNT_OF(leftovers); i++) {
        char *path = text_format("%s/%s", folder, leftovers[i]);
        (void)unlink(path); /* if the first stays, creating it says so */
        free(path);
    }
    return text_format("%s/" DRAFT_FILE, folder);
}

char *folder_begin_world(const char *folder, Error *error) {
    char *log = text_format("%s/" WORLD_FILE "-wal", folder);
    bool has_log = access(log, F_OK) == 0;
    if (has_log) {
        error_set(error,
                  "%s is there, but its " WORLD_FILE " is not: put that back, or remove both", log);
    }
    free(log);
    return has_log ? NULL : folder_clear_draft(folder);
}

bool folder_finish_draft(const char *folder, const char *name, Error *error) {
    int directory = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    int draft = directory < 0 ? -1 : openat(directory, DRAFT_FILE, O_RDWR | O_CLOEXEC);
    /* A log that is still there has not been folded into the file. */
    errno = draft < 0 ? errno : EIO;
    bool finished =
        (draft >= 0 && faccessat(directory, DRAFT_FILE "-wal", F_OK, 0) != 0 && fsync(draft) == 0 &&
         renameat(directory, DRAFT_FILE, directory, name) == 0 && fsync(directory) == 0) ||
        FAIL(error, "cannot create %s/%s: %s", folder, name, strerror(errno));
    (void)close(draft); /* each may be -1 */
    (void)close(directory);
    return finished;
}
