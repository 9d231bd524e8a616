/* SQLite keeps no checksums, so one wrong bit in a table's tree can hide a row without any error.
 * Each table therefore has a witness: an index, on pages of its own, of every column that no seal
 * covers. query_start_witnessed believes an answer only if both give it. */
#pragma once

#include "storage/db/database.h"
#include "storage/db/problems.h"

/* Whether the file has them all. One that only 0.1.0 has served has not. */
bool witnesses_are_there(Database *database);
/* Inside a transaction. Reads all of each table that lacks its own. */
void witnesses_add(Database *database);

/* For a repair, outside a transaction. Gives `database` a damaged row for each that is gone from it
 * but named by a witness in the file `old`, so that an audit lists them; and adds a problem for a
 * table whose rows still differ. `old` may be changed, or NULL if SQLite cannot read it. */
void witnesses_recall(Database *database, const char *old, Problems *problems);
