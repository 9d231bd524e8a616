/* Where the user's files lie, by the XDG Base Directory Specification. */
#include "client/identity/identity.h"

#include <stdlib.h>

#include "base/text.h"

static const struct {
    const char *variable, *under_home;
} folders[] = {
    [USER_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
    [USER_CACHE] = {"XDG_CACHE_HOME", ".cache"},
};

static bool is_full_path(const char *path) {
    return path && path[0] == '/';
}

char *user_file_path(UserFolder folder, const char *name) {
    const char *own = getenv(folders[folder].variable), *home = getenv("HOME");
    if (is_full_path(own)) {
        return text_format("%s/hamlet/%s", own, name);
    }
    if (is_full_path(home)) {
        return text_format("%s/%s/hamlet/%s", home, folders[folder].under_home, name);
    }
    return NULL;
}

const char *user_folder_ignored(UserFolder folder) {
    const char *own = getenv(folders[folder].variable);
    return own && *own && !is_full_path(own) ? own : NULL;
}
