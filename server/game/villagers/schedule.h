/* A villager's day: work, the well, and bed. */
#pragma once

#include "server/game/creatures/creature.h"

typedef enum { ACTIVITY_WORK, ACTIVITY_MEET, ACTIVITY_SLEEP, ACTIVITY_HIDE } Activity;

/* What the time of day asks of one. Each is a little late, by an amount that follows from `key`. */
Activity activity_now(const Sim *sim, int64_t key);

/* The behaviour. */
bool schedule_think(Sim *sim, Creature *creature);
