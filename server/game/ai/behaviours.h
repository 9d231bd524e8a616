/* What creatures do by themselves. Each returns whether it has taken charge, and has then set the
 * creature's walk, pose and wait. */
#pragma once

#include "server/game/creatures/creatures.h"
#include "server/game/creatures/walking.h"
#include "server/game/players/players.h"

/* In roaming.c. */
bool wander_think(Sim *sim, Creature *creature);
bool flee_think(Sim *sim, Creature *creature);
bool graze_think(Sim *sim, Creature *creature);

/* In following.c. The second comes before every behaviour but fleeing. */
bool follow_think(Sim *sim, Creature *creature);
bool breed_think(Sim *sim, Creature *creature);
/* For a behaviour: it walks after the other, or stands by them. */
void keep_up_with(Sim *sim, Creature *creature, const Entity *other);

/* In hunting.c. */
bool hunt_think(Sim *sim, Creature *creature);
/* For a behaviour: it runs at the target, or strikes. */
void attack(Sim *sim, Creature *creature, Entity *target, int damage);

/* In orders.c. For the kind's added behaviour with that index. */
bool added_think(Sim *sim, Creature *creature, int index);

/* In monsters.c. Whether it is time for a monster to go. */
bool monster_must_go(Sim *sim, const Creature *creature);

/* In approach.c. */

/* Sets a walk toward a point that may move, and a short wait. */
void approach(Sim *sim, Creature *creature, Vector point, int speed);
/* The nearest within so many blocks who is seen, and passes the test; or NULL. */
Player *nearest_player(const Sim *sim, const Creature *creature, int range,
                       bool (*passes)(const Sim *sim, const Creature *creature, Player *player));
/* NULL unless that id is of a player who is online and seen. */
Player *seen_player(const Sim *sim, uint32_t id);
bool can_see(const Sim *sim, const Entity *viewer, const Entity *other);

static inline Vector eye_of(const Entity *entity) {
    Vector eye = entity->motion.feet;
    eye.axis[AXIS_Y] += entity->size.height * 17 / 20;
    return eye;
}

static inline int64_t height_gap(const Entity *a, const Entity *b) {
    return llabs(a->motion.feet.axis[AXIS_Y] - b->motion.feet.axis[AXIS_Y]);
}

/* The greater of the distance from above and that in height. */
static inline int64_t gap_between(const Entity *a, const Entity *b) {
    return MAX_OF(level_distance(a->motion.feet, b->motion.feet), height_gap(a, b));
}

static inline int random_below(Sim *sim, int bound) {
    return (int)(next_random(&sim->random) % (uint64_t)bound);
}
