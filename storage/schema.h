/* The tables of the world file, and how an older file comes to have them. */
#pragma once

#include "storage/database.h"

/* Makes a new, writable world file with empty tables. */
Database *schema_create(const char *path, Error *error);
/* The same, to take the rows of a file whose header states these. A newer format is refused. */
Database *schema_create_like(const char *path, uint32_t application, uint32_t format, Error *error);
/* A writable one is migrated, in one transaction. What is not a world, is plainly damaged, or is of
 * a newer format is refused untouched. */
Database *schema_open(const char *path, bool writable, Error *error);
