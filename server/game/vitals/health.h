/* Hurting and healing players. */
#pragma once

#include "server/game/players/player.h"
#include "server/sim/harm.h"

/* A fight lasts this long after its last blow. A fall of that many blocks does no harm. */
enum { FIGHT_SECONDS = 10, SAFE_FALL_BLOCKS = 3 };

/* What is known of a player's body only while they are online. Ticks are real ones. */
typedef struct {
    bool has_arrived;     /* since joining or dying */
    int hurts, deaths;    /* so far, for their client */
    uint64_t shield_tick; /* until which no blow lands, since they have just arrived */
    uint64_t immune_tick; /* the same after a blow */
    uint64_t meal_tick;   /* from which they can eat again */
    uint64_t sleep_tick;  /* at which they went to bed, or 0 */
    uint64_t hunted_tick; /* until which a monster is after them */
    uint64_t death_tick;  /* of the last, or 0 */
    int quick_deaths;     /* in a row */
    int bruise;           /* what armour has let through, in hundredths of a point */
    bool is_flooded;      /* by another player's liquid, which then does them no harm */
    BlockPos flooded_at;
    Harm last_harm; /* if there is a fate */
    char fate[80];  /* what hurt them last, as in "ada drowned" */
} Condition;

Condition *player_condition(const Player *player);
/* Whether the one may hurt the other, where each is now. */
bool pvp_check(const Sim *sim, const Account *attacker, const Account *victim, Verdict *refusal);

static inline int account_health(const Account *account) {
    return HEALTH_MAX - account->vitals.wounds;
}

static inline int account_food(const Account *account) {
    return FOOD_MAX - account->vitals.hunger;
}

/* Breath is held in half seconds, and there are three to a bubble. */
enum { BREATH_MAX = 3 * AIR_MAX };

static inline int account_air(const Account *account) {
    return (MAX_OF(BREATH_MAX - account->vitals.breath_held, 0) + 2) / 3;
}

/* Whether they have health and hunger at all: not in peaceful or creative, nor as a spectator or a
 * guest. */
bool player_is_mortal(const Sim *sim, const Player *player);
/* Whether a monster could hurt them now: they are mortal, have not just joined or come back, and
 * saving works. */
bool player_can_be_hurt(const Sim *sim, const Player *player);
/* Sees to pvp, areas, difficulty, armour and knockback. The errors are "protected", and "immune"
 * for half a second after a blow. One who is left without health dies by the next tick. It asks the
 * plugins, which may change anything. */
bool player_hurt(Sim *sim, Player *player, Harm harm, Verdict *refusal);
/* Online or not: all health, food and air. */
void account_heal(Sim *sim, Account *account);
/* Online or not: so much health. */
void account_mend(Sim *sim, Account *account, int points);
/* Whether they are in a fight or a fall, which no teleport of their own may end. */
bool account_is_in_danger(const Sim *sim, const Account *account);
