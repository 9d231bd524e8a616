/* Paths that reach a program without passing through a shell. */
#pragma once

#include "base/error.h"

/* A copy of `path` in which a leading `~` or `~/` stands for $HOME. The caller frees it. NULL, with
 * the error set, for another user's `~name`, or when HOME does not say where home is; for what
 * exists only in a folder that is named ~; and for a variable, such as $HOME, unless that is the
 * name of something that exists. */
char *path_expand_home(const char *path, Error *error);
