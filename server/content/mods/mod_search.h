/* Finds the mods in a folder, and passes over nothing in silence that was meant as one. */
#pragma once

#include "base/text.h"

/* Adds their paths, by name. */
bool mod_search(const char *parent, TextList *folders, Error *error);
/* Fails, with advice, unless the folder has a mod.yaml. */
bool mod_search_check_folder(const char *folder, Error *error);
