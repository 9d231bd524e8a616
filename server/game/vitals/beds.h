/* Where players come back after death, and sleeping through the night. */
#pragma once

#include "server/game/players/player.h"

/* They come back there, with no bed, until they use one; or with NULL at the spawn. */
void beds_set_place(Sim *sim, Account *account, const BlockPos *cell);
/* Sends one who has just died to their bed or place, or else to the spawn. */
void beds_send_back(Sim *sim, Player *player);
/* For one who `is_returning`. Once the land is loaded, it stands them by the bed, or if that is no
 * longer a place for them sends them on to the spawn. */
void beds_receive(Sim *sim, Player *player);
/* Brings the morning, if all who play are in bed. */
void beds_pass_night(Sim *sim);
