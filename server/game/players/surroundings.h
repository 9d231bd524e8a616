/* Keeps the chunks round a player loaded and ticking. */
#pragma once

#include "server/game/players/player.h"

void surroundings_hold(Sim *sim, Player *player);
void surroundings_release(Sim *sim, const Player *player);
/* Call after the player has stepped. */
void surroundings_follow(Sim *sim, Player *player);
/* The same, and leaves only the anchor in the player's `recent`. */
void movement_forget_recent(Sim *sim, Player *player);
