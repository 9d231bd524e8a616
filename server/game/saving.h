/* Group commit: each commit takes all that changed since the last, and a change is confirmed only
 * once its commit has returned. What a failed commit held stays in memory, and is tried again. */
#pragma once

#include "server/game/game.h"

/* The number of the commit that will hold every change made so far. */
uint64_t saving_ticket(const Game *game);
bool saving_is_done(const Game *game, uint64_t ticket);

/* Puts the account, as it is then, in the next commit, and asks for one. */
void saving_add_account(Game *game, Account *account);
/* Sends the player `saved` for the request once all changes so far are on disk. */
void saving_confirm_later(Game *game, Player *player, int64_t request);

void saving_tick(Game *game);
/* Starts a commit if one is wanted and none is in flight. Viewers must have been told of the
 * changes, so that they hear of them before they hear `saved`. */
void saving_start(Game *game);
void saving_collect(Game *game);
/* Waits until all is on disk. */
bool saving_finish(Game *game, Error *error);
