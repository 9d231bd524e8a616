/* Sounds and particles for players. Nothing depends on them, so one that finds a player's share
 * spent, or their connection behind, is left out for that player. */
#pragma once

#include "protocol/wire/effects.h"
#include "server/game/players/players.h"

/* For those near enough: of all players, or of `only` if that is not NULL. */
void effects_play(const Sim *sim, Player *only, const SoundMessage *sound);
void effects_burst(const Sim *sim, Player *only, const ParticlesMessage *particles);
