/* Records what players do with their hands, and what rollbacks do. Nothing else is recorded, such
 * as water or an admin's `fill`. Every change is seen through the feature's hook. */
#pragma once

#include "server/sim/change.h"
#include "storage/tables/history_rows.h"

enum { HISTORY_ROWS_MAX = 20000000 };

/* For what is no edit of a change, such as the forming of a machine. Sets the time and the author.
 */
void history_note(Sim *sim, Cause cause, HistoryEntry entry);
