/* Games of hamlet-play on the host's server, in frames of one tick. */
#pragma once

#include "client/play/game/game.h"
#include "tests/unit/client/client_testing.h"
#include "tests/unit/client/host.h"

/* It stands at 0.5 4 0.5 and looks north, with its view and the whole guide. */
Game *play_join(const char *name, bool server_is_old);
void play_leave(Game *game);
/* Also finishes the host. */
void play_finish(void);
/* Of the server and every game. */
void play_ticks(int count);

int32_t item_id(const Game *game, const char *name);
void look_at(Game *game, double x, double y, double z);
