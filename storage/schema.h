/* The tables of the world file, and how an older file comes to have them. */
#pragma once

#include "storage/db/database.h"

/* Makes a new, writable world file with empty tables. */
Database *schema_create(const char *path, Error *error);
/* A writable one is migrated, in one transaction. What is not a world, is plainly damaged, or is of
 * a newer format is refused untouched. */
Database *schema_open(const char *path, bool writable, Error *error);
/* A read-only connection to the watched world, wherever its folder is by now. For any thread. */
Database *schema_open_reader(const FileWatch *watch, Error *error);

/* False for a file whose header says that it is a world of a newer format. */
bool schema_knows_format(uint32_t application, uint32_t format, Error *error);
/* Each fails the database if the file is wrong. The age is what file_watch_noted_age said before.
 */
void schema_check_tables(Database *database);
void schema_check_age(Database *database, int64_t noted_age);
