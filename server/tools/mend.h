/* Makes a salvaged world file sound: whatever an audit finds there is put right or given up. */
#pragma once

#include "server/content/settings.h"
#include "storage/db/audit.h"

/* `choice` names a folder that nothing else uses. Adds to `problems`, each with its outcome, and
 * counts the rows that are left. Succeeds only if a last audit finds nothing. */
ExitStatus mend_world(const WorldChoice *choice, RowCounts *counts, Problems *problems,
                      Error *error);
