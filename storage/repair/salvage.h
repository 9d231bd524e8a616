/* Copies every row that can be read, of every table, from a damaged world file into a new one of
 * today's format. What the rows hold is not judged: that is left to an audit of the new file. */
#pragma once

#include "storage/db/problems.h"

/* `from` may be in use, and is only read. `to` must not exist; a copy of `from` is kept beside it
 * meanwhile. Adds what could not be copied to `problems`, each with its outcome. */
bool salvage_world(const char *from, const char *to, Problems *problems, Error *error);
