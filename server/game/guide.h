/* Answers a client's questions about the content, so that it can show players how to build. */
#pragma once

#include "server/game/game.h"
#include "server/game/verdict.h"

/* Sends `guide`, unless the verdict is a refusal. docs/protocol.md gives the JSON. */
VerdictMessage guide_answer(Game *game, Player *player, const Message *request);
