/* Moderators who look round unseen. They fly, and change nothing. The world keeps where each began,
 * so neither leaving nor a crash strands one. */
#pragma once

#include "server/game/players/player.h"

bool account_is_spectator(const Sim *sim, const Account *account);
/* The player is none, and has landed. */
void spectator_begin(Sim *sim, Player *player);
/* Of one who is, online or not. Puts them back where they began. */
void spectator_end(Sim *sim, Account *account);
/* False for a spectator. */
bool spectator_check(const Player *player, Verdict *refusal);
