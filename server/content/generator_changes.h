/* Where the generator's files of the loaded content differ from a world's own copies. */
#pragma once

#include "server/content/profile.h"

/* Gives the profile the host's veins that its files lack. Unless the world `is_new`, logs every
 * other difference, since those need a new world. */
bool generator_changes_apply(const Sources *sources, const BlockTable *blocks, bool is_new,
                             Profile *profile, Error *error);
