/* What a damaged file's witnesses still know of the rows that are lost. */
#pragma once

#include "storage/db/database.h"
#include "storage/db/problems.h"

/* Outside a transaction. Gives `database` a damaged row for each that is gone from it but named by
 * a witness in the file `old`, so that an audit lists them; and adds a problem for a table whose
 * rows still differ. `old` may be changed, or NULL if SQLite cannot read it. */
void witnesses_recall(Database *database, const char *old, Problems *problems);
