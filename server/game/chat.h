/* What players say to each other. */
#pragma once

#include "server/game/game.h"
#include "server/game/verdict.h"

/* From the server. A long text takes several lines. */
void chat_tell(const Player *player, const char *text);
/* Drops the text rather than fill the player's connection. */
void chat_tell_if_room(const Player *player, const char *text);
void chat_tell_admins(const Game *game, const char *text);
/* To everyone. */
void chat_announce(const Game *game, const char *format, ...) PRINTF_LIKE(2);

/* `text` has passed the gate, so it is printable and not too long. */
VerdictMessage chat_say(Game *game, Player *player, const char *text);
