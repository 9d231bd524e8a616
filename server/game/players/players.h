/* Who is online. */
#pragma once

#include "server/game/players/player.h"
#include "server/sim/cause.h"

typedef ARRAY(Player *) PlayerList;

/* When one leaves, the last takes its place. */
const PlayerList *players_online(const Sim *sim);
/* The account is offline. The caller tells the client the first state. */
Player *player_join(Sim *sim, Account *account, struct Session *session, void (*correct)(Player *));
/* Frees the player. */
void player_leave(Sim *sim, Player *player);

static inline Cause by_hand_of(const Player *player) {
    return (Cause){BY_HAND, player->account->id};
}

/* Whose handiwork it is, or NULL. */
Player *cause_player(const Sim *sim, Cause cause);
/* For a refusal that answers no request, and may come again and again. One without a
 * reason is not shown, and the same one only every few seconds. */
void player_tell_refusal(const Sim *sim, Player *player, const char *refusal);
