/* Work on a folder as a whole. Each leaves errno set when it returns false. */
#pragma once

#include <stdbool.h>

/* Puts the names in it on disk. */
bool folder_sync(const char *path);
/* Whether it is absent or empty. If it holds something, errno is ENOTEMPTY. */
bool folder_is_vacant(const char *path);
/* With all that it holds, if it is there. Follows no link, and stays on one file system. */
bool folder_remove_tree(const char *path);
