/* What players say to each other. */
#pragma once

#include "server/game/game.h"
#include "server/game/verdict.h"

/* From the server to everyone. */
void chat_announce(const Game *game, const char *format, ...) PRINTF_LIKE(2);

/* `text` has passed the gate, so it is printable and not too long. */
VerdictMessage chat_say(Game *game, Player *player, const char *text);
