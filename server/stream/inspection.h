/* The mode in which a moderator's click shows a block's history, and changes nothing. It lasts
 * until it is turned off, or the moderator leaves or loses the role. */
#pragma once

#include "server/stream/session.h"

/* Returns whether it is now on. */
bool inspection_toggle(Player *player);
bool inspection_is_on(const Sim *sim, Player *player);
/* In place of the request's action. Pending until the history is told, and then always a refusal,
 * so that the client takes back what it predicted. */
Verdict inspection_click(Session *session, BlockPos cell, MessageType type);
/* Likewise, for the cell in which a creature stands. */
Verdict inspection_click_entity(Session *session, uint32_t id, MessageType type);
