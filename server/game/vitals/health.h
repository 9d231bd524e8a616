/* Hurting and healing players. */
#pragma once

#include "server/game/players/player.h"
#include "server/sim/harm.h"

/* What is known of a player's body only while they are online. Ticks are real ones. */
typedef struct {
    uint64_t shield_tick; /* until which no blow lands, since they have just joined or come back */
    uint64_t immune_tick; /* the same after a blow */
    uint64_t meal_tick;   /* from which they can eat again */
    uint64_t death_tick;  /* of the last, or 0 */
    int quick_deaths;     /* in a row */
    int bruise;           /* what armour has let through, in hundredths of a point */
    int hurts, deaths;    /* so far, for their client */
    bool has_arrived;     /* since joining or dying */
} Condition;

static inline int account_health(const Account *account) {
    return HEALTH_MAX - account->vitals.wounds;
}

static inline int account_food(const Account *account) {
    return FOOD_MAX - account->vitals.hunger;
}

/* Whether they have health and hunger at all: not in peaceful or creative, nor as a spectator or a
 * guest. */
bool player_is_mortal(const Sim *sim, const Player *player);
/* Whether a monster could hurt them now: they are mortal, have not just joined or come back, and
 * saving works. */
bool player_can_be_hurt(const Sim *sim, const Player *player);
/* Sees to pvp, areas, difficulty, armour, knockback and death. The errors are "protected", and
 * "immune" for half a second after a blow. One who dies is moved, and the Player is never freed. */
bool player_hurt(Sim *sim, Player *player, Harm harm, Verdict *refusal);
/* Online or not: all health, food and air. */
void account_heal(Sim *sim, Account *account);
