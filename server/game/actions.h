/* Digging, placing, hammering and using. A client names its target; the server casts the same ray,
 * and refuses rather than act on anything else. */
#pragma once

#include "server/game/game.h"
#include "server/game/verdict.h"

/* Whether the chunks that the action needs are still on their way. */
bool action_waits_for_land(const Game *game, const Player *player, const Message *request);

/* False for a dig that takes longer: call again in the next tick. */
bool action_perform(Game *game, Player *player, const Message *request, VerdictMessage *verdict);
