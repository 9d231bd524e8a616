/* Moves players by their inputs.
 * Whatever a client sends, in any n ticks at most n + 40 steps move its player, and a player in the
 * air is at most 40 steps behind. Inputs that time has not paid for are skipped, never made up.
 * An input is taken only from where its client meant it: once one is lost or skipped, or a step was
 * made in its stead, all are skipped until the client has heard where that left the player. */
#pragma once

#include "server/game/players/landing.h"
#include "server/game/players/player.h"
#include "server/game/players/surroundings.h"

/* A player's feet may be put from y = 0 up to this. */
enum { FEET_HEIGHT_MAX = 2 * CHUNK_HEIGHT };

void movement_enter(Sim *sim, Player *player);
void movement_exit(Sim *sim, Player *player);

/* A message's inputs, which are numbered from `first`. */
void movement_queue_inputs(Player *player, int64_t first, const SentInput *inputs, size_t count);
/* Whether that input is yet to be taken, rather than taken, skipped or lost. */
bool movement_awaits_input(const Player *player, int64_t input);
/* Steps as far as the player has earned. A tick does so too. */
void movement_take_inputs(Sim *sim, Player *player);
void movement_tick(Sim *sim, Player *player);

/* Online or not. Feet that would be inside blocks come out on top of them. A fall
 * begins anew there. */
void movement_teleport(Sim *sim, Account *account, Vector feet);
/* The same, and however far they then drop, it does no harm. */
void movement_set_down(Sim *sim, Account *account, Vector feet);
/* Replaces the velocity. The client replays its inputs from that, so none is skipped. */
void movement_push(Player *player, Vector velocity);
/* They arrive as a newcomer does. */
void movement_send_to_spawn(Sim *sim, Player *player);

/* Where that input left the player: the place to judge an action from. For an input that is too
 * old, or older than the last one asked for, it is where the player is now. */
Vector movement_feet_at(const Sim *sim, Player *player, int64_t input);

/* Whether its client is to stop predicting. */
bool movement_is_held(const Player *player);

/* In strain.c. Adds a step that has just been taken to the account's fall and exertion. */
void strain_note_step(const Sim *sim, Player *player, Input input, const Motion *before);

/* In lifting.c. For blocks that were set without a change: whoever is inside them comes out. */
void lift_players_soon(Sim *sim);
