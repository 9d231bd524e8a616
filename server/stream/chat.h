/* What players say to each other. */
#pragma once

#include "server/stream/session.h"

/* From the server. A long text takes several lines. */
void chat_tell(const Player *player, const char *text);
/* Drops the text rather than fill the player's connection. */
void chat_tell_if_room(const Player *player, const char *text);
void chat_tell_admins(const Sim *sim, const char *text);
/* To everyone. */
void chat_announce(const Sim *sim, const char *format, ...) PRINTF_LIKE(2);

/* `text` has passed the gate, so it is printable and not too long. */
Verdict chat_say(Sim *sim, Player *player, const char *text);
