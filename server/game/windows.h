/* Looking into a station, and moving items. Slots are numbered through the inventory and then on
 * through the open window. Any number of players may watch one station. */
#pragma once

#include "server/game/holder.h"
#include "server/game/verdict.h"

void window_open(Game *game, Player *player, Holder *holder, BlockPos part, Look look);
VerdictMessage window_close(Game *game, Player *player, const Message *request);
VerdictMessage window_move(Game *game, Player *player, const Message *request);

/* Tells the player if the station has changed, or has gone or is out of reach and so is closed. */
void window_tell(Game *game, Player *player, Buffer *scratch);
