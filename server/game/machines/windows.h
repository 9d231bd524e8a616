/* Looking into a station, and moving items. Slots are numbered through the inventory and then on
 * through the open window. Any number of players may watch one station. */
#pragma once

#include "server/game/machines/container.h"
#include "server/game/players/players.h"

void window_open(Sim *sim, Player *player, Container *container, BlockPos part, Look look);
void window_close(Player *player);
/* What the player has open. A window that has gone, or is out of reach or sight, is closed. */
bool window_container(const Sim *sim, Player *player, Container *container);
/* `to` is -1 for the other side, and `count` 0 for the whole stack. */
Verdict window_move(Sim *sim, Player *player, int from, int to, int count);
