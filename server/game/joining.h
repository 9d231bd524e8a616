/* Players coming into the game, and leaving it. */
#pragma once

#include "server/game/game.h"

/* The account is offline. Its client has been welcomed. Tells everyone. */
Player *game_join(Game *game, Account *account, Outbox *outbox);
/* Frees the player. */
void game_leave(Game *game, Player *player);
