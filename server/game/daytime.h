/* The time of day, which runs while the server does. */
#pragma once

#include "server/game/game.h"

int game_time_of_day(const Game *game);
void game_set_time_of_day(Game *game, int time);

void daytime_tell(const Game *game, const Player *player);
void daytime_tick(const Game *game);
