/* Opens a world file, and sees that it has the schema's tables and format. */
#pragma once

#include "storage/db/database.h"

/* Makes a new, writable world file with empty tables. */
Database *schema_create(const Schema *schema, const char *path, Error *error);
/* What is not a world, or is of a newer format, is refused untouched. A read-only one leaves the
 * file as it is, and reads it as if it were up to date. A writable one takes the two steps below.
 */
Database *schema_open(const Schema *schema, const char *path, bool writable, Error *error);
/* A read-only connection to a world that is to be written, unless it is plainly damaged. */
Database *schema_inspect(const Schema *schema, const char *path, Error *error);
/* Swaps that for the writable one, or NULL. An older format is migrated, and what tables and
 * witnesses the file lacks are added, all in one transaction. */
Database *schema_make_writable(Database *inspected, Error *error);
/* Another, read-only connection to that one's world, wherever its folder is by now. For any thread.
 */
Database *schema_open_reader(const Database *world, Error *error);

/* False for a file whose header says that it is a world of a newer format. */
bool schema_knows_format(const Schema *schema, uint32_t application, uint32_t format, Error *error);
/* Each fails the database if the file is wrong. The age is what file_watch_noted_age said before.
 */
void schema_check_tables(Database *database);
void schema_check_age(Database *database, int64_t noted_age);
