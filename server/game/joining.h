/* Who may join, and where they start. */
#pragma once

#include "server/game/game.h"
#include "server/game/verdict.h"

/* The account that the key may play under that name, which is made if both are new. NULL, with the
 * refusal, if there is none or no room. It may be online already. */
Account *game_admit(Game *game, const char *name, const uint8_t key[PLAYER_KEY_SIZE],
                    VerdictMessage *refusal);

/* The account is offline. Its client has been welcomed. Tells everyone. */
Player *game_join(Game *game, Account *account, Outbox *outbox);
/* Frees the player. */
void game_leave(Game *game, Player *player);
