/* Reads the files of a content folder, and passes over none in silence that was meant for it. */
#pragma once

#include "server/content/files/sources.h"

/* Adds its YAML files, as those of folder `number`. Logs the other files, but for those that
 * are incidental or put aside, and refuses YAML that would never be read. */
bool content_folder_read(const char *folder, int number, Sources *sources, Error *error);
