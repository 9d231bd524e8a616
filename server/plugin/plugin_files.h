/* Finds the plugins in a folder. */
#pragma once

#include "server/content/files/sources.h"

/* For any thread: each NAME.lua of the folder, which may be NULL. It fails for a file that is
 * plainly meant as a plugin and would not run, and logs what else it skips. */
bool plugins_read(const char *folder, Sources *sources, Error *error);
