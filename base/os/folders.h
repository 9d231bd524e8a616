/* Work on a folder as a whole. Each leaves errno set when it returns false. */
#pragma once

#include "base/text.h"

/* Puts the names in it on disk. */
bool folder_sync(const char *path);
/* Adds the names of what it holds, sorted. */
bool folder_list_names(const char *path, TextList *names);
/* The same as paths. */
bool folder_list(const char *path, TextList *paths);
/* `name` may be a path within it. */
bool folder_holds(const char *path, const char *name);
/* Of a file too. False if that cannot be told. */
bool path_is_absent(const char *path);
/* Whether it is absent or empty. If it holds something, errno is ENOTEMPTY. */
bool folder_is_vacant(const char *path);
/* A new one among the temporary files, for its owner alone; or NULL. The caller frees the path. */
char *folder_make_temporary(void);
/* With all that it holds, if it is there. Follows no link, and stays on one file system. */
bool folder_remove_tree(const char *path);
