/* Hurting whatever has a body. */
#pragma once

#include "server/sim/harm.h"

/* Of a player or a creature, as player_hurt and creature_hurt. */
bool entity_hurt(Sim *sim, Entity *victim, Harm harm, Verdict *refusal);

/* For creatures' blows, which land once all have thought, since the plugins that are asked about
 * one may remove any creature. The victim may be gone by then. A creature strikes at most once in a
 * tick. */
void blow_land_soon(Sim *sim, const Entity *victim, Harm harm);
