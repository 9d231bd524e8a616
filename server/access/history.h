/* Records what players do with their hands, what follows from that, and what rollbacks do. Every
 * change is seen through the feature's hook. What commands and plugins do is not recorded. */
#pragma once

#include "server/sim/change.h"
#include "storage/tables/history_rows.h"

/* For what is no edit of a change, such as the forming of a machine. Sets the time, the author and
 * what it came through. */
void history_note(Sim *sim, Cause cause, HistoryEntry entry);
/* That `count` like these were picked up from that cell; or, if it is less than 0, dropped. */
void history_note_ground(Sim *sim, Cause cause, BlockPos cell, Stack like, int32_t count);
/* For a while, a row takes in repeats of what it records. From this call on, none so far does. */
void history_close_rows(Sim *sim);

/* Whether it is whole, its ids are in this content, and its counts are of items. */
bool history_entry_is_known(const Content *content, const HistoryEntry *entry);
/* Whether it only turned or opened a block. Its ids are the world's. */
bool history_entry_is_restating(const Content *content, const HistoryEntry *entry);
