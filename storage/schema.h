/* The tables of the world file, and how an older file comes to have them. */
#pragma once

#include "storage/database.h"

/* Opens a world file. A writable one is created or migrated, in one transaction. What is not a
 * world, or is of a newer format, is refused untouched. */
Database *schema_open(const char *path, bool writable, Error *error);
