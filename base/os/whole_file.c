#include "base/os/whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/folders.h"
#include "base/text.h"

/* Each of these returns 0 or an errno. */

static int write_draft(const char *draft, Bytes bytes, mode_t mode, const struct stat *old) {
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor < 0) {
        return errno;
    }
    FILE *file = memory_checked(fdopen(descriptor, "wb"));
    bool written = (!old || fchmod(descriptor, old->st_mode & 0777) == 0) &&
                   (bytes.size == 0 || fwrite(bytes.data, 1, bytes.size, file) == bytes.size) &&
                   fflush(file) == 0 && fsync(descriptor) == 0;
    int failure = written ? 0 : errno;
    return fclose(file) == 0 || failure ? failure : errno;
}

static int write_through_draft(const char *path, Bytes bytes, mode_t mode, bool replace,
                               const struct stat *old) {
    uint64_t unique;
    if (getentropy(&unique, sizeof unique) != 0) {
        return errno;
    }
    char *copy = text_copy(path);
    const char *folder = dirname(copy);
    char *draft = text_format("%s/.draft-%" PRIx64, folder, unique);
    int failure = write_draft(draft, bytes, mode, old);
    if (!failure && (replace ? rename(draft, path) : link(draft, path)) != 0) {
        failure = errno;
    }
    (void)unlink(draft); /* which is gone already after a rename */
    failure = failure || folder_sync(folder) ? failure : errno;
    free(draft);
    free(copy);
    return failure;
}

FileOutcome whole_file_write(const char *path, Bytes bytes, mode_t mode, bool replace,
                             Error *error) {
    struct stat old;
    bool replacing = replace && stat(path, &old) == 0;
    if (replacing && !S_ISREG(old.st_mode)) {
        error_set(error, "cannot write %s: it is not a plain file", path);
        return FILE_FAILED;
    }
    char *target = replacing ? realpath(path, NULL) : text_copy(path);
    int failure =
        target ? write_through_draft(target, bytes, mode, replace, replacing ? &old : NULL) : errno;
    free(target);
    if (!failure) {
        return FILE_WRITTEN;
    }
    error_set(error, "cannot %s %s: %s", replace ? "write" : "create", path, strerror(failure));
    return failure == EEXIST ? FILE_EXISTS : FILE_FAILED;
}

FileOutcome whole_file_read(const char *path, char *text, size_t size, Error *error) {
    FILE *file = fopen(path, "re");
    text[file ? fread(text, 1, size - 1, file) : 0] = '\0';
    int failure = !file || ferror(file) ? errno : 0;
    if (file) {
        (void)fclose(file);
    }
    if (!failure) {
        return FILE_READ;
    }
    error_set(error, "cannot read %s: %s", path, strerror(failure));
    return failure == ENOENT ? FILE_ABSENT : FILE_FAILED;
}

bool whole_file_remove(const char *path, Error *error) {
    return unlink(path) == 0 || errno == ENOENT ||
           FAIL(error, "cannot remove %s: %s", path, strerror(errno));
}

void whole_file_make_folders(const char *path) {
    char *copy = text_copy(path);
    for (char *slash = copy; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        (void)mkdir(copy, 0700);
        *slash = '/';
    }
    free(copy);
}
