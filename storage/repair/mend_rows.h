/* Puts right, or gives up, the rows that an audit of a salvaged file has refused. */
#pragma once

#include "storage/db/audit.h"

/* In one transaction. Sets the outcome of each problem but those of PROBLEM_HOMELESS, which need
 * the game's rules. */
bool mend_rows(Mending *mending, Problems *problems, Error *error);
