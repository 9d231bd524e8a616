/* Making items from what a player carries. All of it is made, or none. */
#pragma once

#include "server/game/game.h"
#include "server/game/verdict.h"

VerdictMessage craft(Game *game, Player *player, const Message *request);
