#include "base/path.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>

#include "base/bytes.h"
#include "base/text.h"

/* 0 or an errno, for the first `size` characters. POSIX systems open a folder too. */
static int try_opening(const char *path, size_t size) {
    char *part = text_copy_part(path, size);
    FILE *file = fopen(part, "r");
    int failure = file ? 0 : errno;
    if (file) {
        (void)fclose(file); /* nothing was written */
    }
    free(part);
    return failure;
}

/* To stand between a shell's single quotes. The caller frees it. */
static char *shell_escaped(const char *text, size_t size) {
    Buffer out = {0};
    for (size_t i = 0; i < size; i++) {
        buffer_append_text(&out, text[i] == '\'' ? "'\\''" : (char[]){text[i], '\0'});
    }
    return buffer_finish_text(&out);
}

/* Going on would start afresh beside a world or a key that lies in a folder named ~. */
static bool check_nothing_left_behind(const char *path, const char *expanded, Error *error) {
    if (try_opening(path, strlen(path)) != 0 || try_opening(expanded, strlen(expanded)) != ENOENT) {
        return true;
    }
    /* The first missing folder moves whole, so that other paths into it are mended too. */
    size_t size = 1, added = strlen(expanded) - strlen(path);
    while (path[size] && try_opening(expanded, size + added) != ENOENT) {
        size += 1 + strcspn(path + size + 1, "/");
    }
    char *from = shell_escaped(path, size), *to = shell_escaped(expanded, size + added);
    error_set(error,
              "~ is the home folder, and %s does not exist, but ./%s does. Write it that way, "
              "or run this in the working folder: mv './%s' '%s'",
              expanded, path, from, to);
    free(from);
    free(to);
    return false;
}

/* As in $HOME, ${HOME}, $(pwd) or %USERPROFILE%. */
static bool starts_with_variable(const char *text) {
    if (text[0] == '$') {
        return isalpha((unsigned char)text[1]) || (text[1] && strchr("_{(", text[1]));
    }
    size_t end = 1;
    while (text[0] == '%' && (isalpha((unsigned char)text[end]) || text[end] == '_')) {
        end++;
    }
    return end > 3 && text[end] == '%'; /* which %AB%CD, from a URL, is not */
}

/* Further along, a folder that really has such a name may get new files. */
static bool check_no_variable(const char *path, Error *error) {
    for (const char *at = path; *at; at++) {
        if (!starts_with_variable(at)) {
            continue;
        }
        size_t size = strcspn(at, "/");
        if (try_opening(path, at == path ? strlen(path) : (size_t)(at - path) + size) == ENOENT) {
            return FAIL(error,
                        "\"%.*s\" would be taken as it is spelt, since variables are not expanded "
                        "here; write the path out, with ~/ for the home folder",
                        (int)size, at);
        }
    }
    return true;
}

char *path_expand_home(const char *path, Error *error) {
    bool from_home = path[0] == '~';
    if (from_home && path[1] && path[1] != '/') {
        error_set(error,
                  "only ~ and ~/ stand for a home folder; write \"%.80s\" as a full path, or put "
                  "./ before it",
                  path);
        return NULL;
    }
    const char *home = from_home ? getenv("HOME") : "";
    if (from_home && (!home || home[0] != '/')) {
        error_set(error, "the ~ in \"%.80s\" needs HOME to be set to a full path", path);
        return NULL;
    }
    char *expanded = text_format("%s%s", home, path + from_home);
    if ((from_home && !check_nothing_left_behind(path, expanded, error)) ||
        !check_no_variable(expanded, error)) {
        free(expanded);
        return NULL;
    }
    return expanded;
}
