/* Sending players to other worlds. A ticket is signed with a key that only the two servers can
 * derive, and holds for one player's key and name, at one destination, once, for half a minute. */
#pragma once

#include "server/game/game.h"
#include "server/game/verdict.h"

enum { TICKET_SECONDS = 30 };

/* Tells the player's client where to go. The player stays until that client leaves. */
bool ticket_send(const Game *game, const Player *player, const char *world, Error *error);

/* Uses the ticket up if it is good. */
VerdictMessage ticket_redeem(Game *game, Bytes ticket, const char *name,
                             const uint8_t key[PLAYER_KEY_SIZE]);
