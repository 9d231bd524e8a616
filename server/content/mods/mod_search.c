#include "server/content/mods/mod_search.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/os/folders.h"
#include "server/content/files/file_names.h"
#include "server/content/files/sources.h"
#include "server/report/log.h"

static const char *last_name(const char *path) {
    return strrchr(path, '/') + 1;
}

/* The paths of what it holds. */
static bool list_folder(const char *folder, TextList *paths, Error *error) {
    return folder_list(folder, paths) || FAIL(error, "cannot read %s: %s", folder, strerror(errno));
}

/* One saved as mod.yaml.txt counts, as reading the folder gives the better advice. */
static bool has_manifest(const TextList *paths) {
    bool found = false;
    ARRAY_EACH (i, paths) {
        const char *name = last_name(paths->items[i]);
        char *yaml = file_name_as_yaml(name);
        found |= yaml ? strcmp(yaml, MANIFEST_FILE) == 0
                      : strncasecmp(name, "mod.", 4) == 0 && file_name_hides_yaml(name);
        free(yaml);
    }
    return found;
}

static bool is_mod(const char *path) {
    TextList paths = {0};
    bool found = list_folder(path, &paths, &(Error){""}) && has_manifest(&paths);
    text_list_free(&paths);
    return found;
}

static bool fail_without_manifest(const char *folder, const TextList *paths, Error *error) {
    ARRAY_EACH (i, paths) {
        if (is_mod(paths->items[i])) {
            return FAIL(error,
                        "%s has no " MANIFEST_FILE ", but %s has: that mod is one folder too deep, "
                        "so move it up",
                        folder, paths->items[i]);
        }
    }
    return FAIL(error,
                "%s has no " MANIFEST_FILE ", so it is no mod: write one, such as \"version: "
                "1.0\", or add .off to the folder's name",
                folder);
}

bool mod_search_check_folder(const char *folder, Error *error) {
    TextList paths = {0};
    bool found = list_folder(folder, &paths, error) &&
                 (has_manifest(&paths) || fail_without_manifest(folder, &paths, error));
    text_list_free(&paths);
    return found;
}

/* As shop.zip is, beside the folder shop. */
static bool is_unpacked(const char *path) {
    char *folder = text_copy(path);
    bool found = false;
    for (char *dot; !found && (dot = strrchr(last_name(folder), '.'));) {
        *dot = '\0';
        found = is_mod(folder);
    }
    free(folder);
    return found;
}

static bool pass_over_file(const char *path, Error *error) {
    const char *name = last_name(path);
    if (file_name_is_archive(name) && !is_unpacked(path)) {
        return FAIL(error, "%s would never be read: unpack it, and then take it away", path);
    }
    if (file_name_is_script(name)) {
        return FAIL(error,
                    "%s would never run: make it the init.lua of a folder with a " MANIFEST_FILE
                    ", or move it to the folder of --plugins",
                    path);
    }
    log_line(LOG_WARNING, "%s is not read: a mod is a folder", path);
    return true;
}

static bool take_entry(const char *path, TextList *folders, Error *error) {
    struct stat status;
    int failure = stat(path, &status) == 0 ? 0 : errno;
    bool is_folder = !failure && S_ISDIR(status.st_mode);
    const char *name = last_name(path);
    /* A mod may well be called "example" or "notice_board". */
    if ((file_name_is_incidental(name) || file_name_is_put_aside(name, is_folder)) &&
        (strpbrk(name, ".~#") || !is_mod(path))) {
        return true;
    }
    if (failure) {
        return FAIL(error, "cannot read %s: %s", path,
                    failure == ENOENT ? "it is a link that leads nowhere" : strerror(failure));
    }
    if (!is_folder) {
        return pass_over_file(path, error);
    }
    ARRAY_PUSH(folders, text_copy(path));
    return mod_search_check_folder(path, error);
}

bool mod_search(const char *parent, TextList *folders, Error *error) {
    TextList paths = {0};
    bool found = list_folder(parent, &paths, error) &&
                 (!has_manifest(&paths) ||
                  FAIL(error, "%s is a mod itself: give --mods the folder that holds it", parent));
    ARRAY_EACH (i, &paths) {
        found = found && take_entry(paths.items[i], folders, error);
    }
    text_list_free(&paths);
    return found;
}
