#include "storage/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "protocol/base/text.h"

static bool make_folders(const char *folder, Error *error) {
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

int folder_lock(const char *folder, Error *error) {
    if (!make_folders(folder, error)) {
        return -1;
    }
    char *path = text_format("%s/lock", folder);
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
