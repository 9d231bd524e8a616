/* Records what the author of the moment does. Without one, as for water and for an admin's `fill`,
 * nothing is recorded. */
#pragma once

#include "server/game/game.h"
#include "storage/tables/history_rows.h"
#include "storage/tables/station_rows.h"

enum { HISTORY_ROWS_MAX = 20000000 };

/* From here to history_end, changes are that author's. */
void history_begin(Game *game, int64_t author);
void history_end(Game *game);

/* Sets the time and the author. */
void history_note(Game *game, HistoryEntry entry);
/* That the change just noted gained the author an item, or with -1 cost one. */
void history_note_item(Game *game, ItemId item, int count);
/* What the author took from the slots, and put in. */
void history_note_slots(Game *game, const StationRow *before, const StationRow *after);

void history_tick(Game *game);
