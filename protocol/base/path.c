#include "protocol/base/path.h"

#include "protocol/base/text.h"

char *path_expand_home(const char *path, Error *error) {
    if (path[0] != '~') {
        return text_copy(path);
    }
    if (path[1] && path[1] != '/') {
        error_set(error,
                  "only ~ and ~/ stand for a home folder; write \"%.80s\" as a full path, or put "
                  "./ before it",
                  path);
        return NULL;
    }
    const char *home = getenv("HOME");
    if (!home || home[0] != '/') {
        error_set(error, "the ~ in \"%.80s\" needs HOME to be set to a full path", path);
        return NULL;
    }
    return text_format("%s%s", home, path + 1);
}
