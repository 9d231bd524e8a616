/* Digging, placing and hammering. A client names its target; the server casts the same ray, and
 * refuses rather than act on anything else. */
#pragma once

#include "server/game/game.h"
#include "server/game/verdict.h"

/* Whether the chunks that the action needs are still on their way. */
bool action_must_wait(const Game *game, const Player *player, const Message *request);

VerdictMessage action_perform(Game *game, Player *player, const Message *request);
