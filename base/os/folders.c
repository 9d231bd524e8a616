#include "base/os/folders.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool folder_sync(const char *path) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        return false;
    }
    int failure = fsync(folder) == 0 ? 0 : errno;
    (void)close(folder); /* which has nothing to add to fsync's verdict */
    errno = failure;
    return !failure;
}

bool path_is_absent(const char *path) {
    return access(path, F_OK) != 0 && errno == ENOENT;
}

bool folder_is_vacant(const char *path) {
    DIR *folder = opendir(path);
    if (!folder) {
        return errno == ENOENT;
    }
    const struct dirent *entry;
    do {
        errno = 0;
        entry = readdir(folder);
    } while (entry && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0));
    int failure = entry ? ENOTEMPTY : errno;
    (void)closedir(folder);
    errno = failure;
    return !failure;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

bool folder_remove_tree(const char *path) {
    return nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS | FTW_MOUNT) == 0 || errno == ENOENT;
}

char *folder_make_temporary(void) {
    const char *parent = getenv("TMPDIR");
    char *path = text_format("%s/hamlet-XXXXXX", parent && *parent ? parent : P_tmpdir);
    if (!mkdtemp(path)) {
        free(path);
        return NULL;
    }
    return path;
}

static int is_entry(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

bool folder_holds(const char *path, const char *name) {
    char *whole = text_format("%s/%s", path, name);
    bool found = access(whole, F_OK) == 0;
    free(whole);
    return found;
}

bool folder_list_names(const char *path, TextList *names) {
    struct dirent **entries;
    int count = scandir(path, &entries, is_entry, by_name);
    if (count < 0) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        ARRAY_PUSH(names, text_copy(entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return true;
}

bool folder_list(const char *path, TextList *paths) {
    size_t first = paths->count;
    bool is_listed = folder_list_names(path, paths);
    for (size_t i = first; i < paths->count; i++) {
        char *name = paths->items[i];
        paths->items[i] =
            text_format("%s%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/", name);
        free(name);
    }
    return is_listed;
}
