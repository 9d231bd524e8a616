/* Monsters go for the nearest player whom they can see, or else for a villager. */
#include "server/game/ai/behaviours.h"
#include "server/game/combat/arrows.h"
#include "server/game/combat/blows.h"
#include "server/game/creatures/wounds.h"
#include "server/game/vitals/difficulty.h"
#include "server/game/vitals/health.h"

enum {
    STRIKE_REACH = UNIT * 3 / 4, /* between the two bodies */
    POISE_TICKS = 4,
    ALARM_RANGE = 10 * UNIT,
    MEMORY_TICKS = 15 * TICKS_PER_SECOND, /* for one who is out of sight */
    HUNTED_TICKS = 8 * TICKS_PER_SECOND,  /* for which one who was seen cannot sleep */
    AIM_TICKS = 20,
    BOW_RANGE = 14 * UNIT,
    BOW_SHYNESS = 4 * UNIT, /* it backs away from one who is nearer */
    SHOT_SPEED = UNIT * 6 / 5,
    SHOT_SPREAD = 16, /* it misses by up to one in this of the distance */
    LEAP_FROM = 2 * UNIT,
    LEAP_TO = 4 * UNIT,
    LEAP_SPEED = 2200,
    LEAP_RISE = 1500,
    LEAPS_ONCE_IN = 3,
};

static bool is_prey(const Sim *sim, const Creature *creature, Player *player) {
    return player_can_be_hurt(sim, player) && can_see(sim, &creature->entity, &player->entity);
}

static bool is_villager_prey(const Creature *other) {
    return other && other->is_active && other->pose != POSE_SLEEPING &&
           !other->kind->is_invulnerable && other->state.health > other->kind->health / 2;
}

/* Frightens those with a schedule who are near, and returns one that it could go for. */
static Creature *alarm_villagers(const Sim *sim, const Creature *creature) {
    CreatureList near = {0};
    creatures_in(sim, chunks_around(creature_cell(creature), ALARM_RANGE / UNIT), &near);
    Creature *prey = NULL;
    ARRAY_EACH (i, &near) {
        Creature *other = near.items[i];
        if (kind_does(other->kind, DOES_SCHEDULE) && other->pose != POSE_SLEEPING &&
            gap_between(&creature->entity, &other->entity) < ALARM_RANGE &&
            can_see(sim, &creature->entity, &other->entity)) {
            creature_alarm(sim, other, creature->entity.motion.feet);
            prey = is_villager_prey(other) && !creature->kind->shoots ? other : prey;
        }
    }
    ARRAY_FREE(&near);
    return prey;
}

/* The one that it is after, unless that has got away. */
static Entity *kept_target(const Sim *sim, const Creature *creature) {
    Player *player = seen_player(sim, creature->target);
    Creature *villager = creature_by_id(sim, creature->target);
    Entity *target = player && player_can_be_hurt(sim, player) ? &player->entity
                     : is_villager_prey(villager)              ? &villager->entity
                                                               : NULL;
    int64_t range = (int64_t)2 * creature->kind->ranges[DOES_HUNT] * UNIT;
    bool was_hurt = creature->hurt_tick && sim->real_tick < creature->hurt_tick + MEMORY_TICKS;
    return target && (sim->tick < creature->busy_tick || was_hurt) &&
                   gap_between(&creature->entity, target) < range
               ? target
               : NULL;
}

static Entity *choose_target(Sim *sim, Creature *creature) {
    Entity *target = kept_target(sim, creature);
    if (target && random_below(sim, 4)) { /* it looks round about once a second */
        return target;
    }
    Player *player = nearest_player(sim, creature, creature->kind->ranges[DOES_HUNT], is_prey);
    Creature *villager = alarm_villagers(sim, creature);
    bool keeps = target && target->kind == ENTITY_PLAYER;
    Entity *seen = player ? &player->entity : villager && !keeps ? &villager->entity : NULL;
    if (player) {
        player_condition(player)->hunted_tick = sim->real_tick + HUNTED_TICKS;
    }
    if (seen) {
        creature->busy_tick = sim->tick + MEMORY_TICKS;
    }
    return seen ? seen : target;
}

static Harm harm_by(const Creature *creature, const Entity *target, int damage) {
    return (Harm){HARM_BLOW,
                  damage,
                  .attacker = creature->entity.id,
                  .creature = creature->kind->name,
                  .pushes = true,
                  .push_yaw = yaw_toward(creature->entity.motion.feet, target->motion.feet)};
}

/* By real ticks, so that a hurried world does not strike faster. */
static bool is_ready(const Sim *sim, const Creature *creature, int early) {
    return !creature->strike_tick ||
           sim->real_tick + (uint64_t)early >=
               creature->strike_tick + (uint64_t)creature->kind->strike_ticks;
}

static void stand(const Sim *sim, Creature *creature, const Entity *target, int ticks) {
    walk_stop(creature);
    creature_face(creature, target->motion.feet);
    creature_wait(sim, creature, ticks);
}

static bool can_strike(const Sim *sim, const Entity *own, const Entity *target) {
    int64_t above = target->motion.feet.axis[AXIS_Y] - own->motion.feet.axis[AXIS_Y];
    return level_distance(own->motion.feet, target->motion.feet) <
               own->size.half_width + target->size.half_width + STRIKE_REACH &&
           above < MAX_OF(own->size.height, UNIT + UNIT / 4) && -above < target->size.height &&
           can_see(sim, own, target);
}

static void strike(Sim *sim, Creature *creature, Entity *target, int damage) {
    stand(sim, creature, target, POISE_TICKS);
    if (is_ready(sim, creature, 0)) {
        creature->strike_tick = sim->real_tick;
        blow_land_soon(sim, target, harm_by(creature, target, damage));
    }
}

static void shoot(Sim *sim, Creature *creature, const Entity *target) {
    Vector from = eye_of(&creature->entity), mark = target->motion.feet, velocity;
    mark.axis[AXIS_Y] += target->size.height * 2 / 3;
    int64_t distance = gap_between(&creature->entity, target);
    int64_t ticks = distance / SHOT_SPEED + 1;
    int spread = (int)(distance / SHOT_SPREAD) + 1;
    for (int axis = 0; axis < 3; axis++) {
        int64_t error = random_below(sim, 2 * spread) - spread;
        velocity.axis[axis] = (mark.axis[axis] + error - from.axis[axis]) / ticks;
    }
    velocity.axis[AXIS_Y] += ARROW_GRAVITY * (ticks + 1) / 2;
    arrow_shoot(sim, &creature->entity, from, velocity,
                harm_by(creature, target, creature->kind->damage));
    creature->strike_tick = sim->real_tick;
}

/* It stands to aim, which gives its target time to move. */
static void fight_from_afar(Sim *sim, Creature *creature, const Entity *target, bool has_aimed) {
    Vector feet = creature->entity.motion.feet;
    if (has_aimed && is_ready(sim, creature, 0)) {
        shoot(sim, creature, target);
    }
    if (is_ready(sim, creature, AIM_TICKS)) {
        creature->pose = POSE_AIMING;
        stand(sim, creature, target, AIM_TICKS);
    } else if (gap_between(&creature->entity, target) < BOW_SHYNESS &&
               creature->walk.state != WALK_BLOCKED) {
        walk_toward(creature, point_along(feet, yaw_toward(target->motion.feet, feet), BOW_SHYNESS),
                    creature->kind->walk_speed);
        creature_wait(sim, creature, 2 * POISE_TICKS);
    } else {
        stand(sim, creature, target, 2 * POISE_TICKS);
    }
}

static void leap(Sim *sim, Creature *creature, const Entity *target, int64_t gap) {
    Motion *motion = &creature->entity.motion;
    if (creature->kind->leaps && gap > LEAP_FROM && gap < LEAP_TO && motion->on_ground &&
        random_below(sim, LEAPS_ONCE_IN) == 0 && can_see(sim, &creature->entity, target)) {
        creature_push(creature,
                      point_along((Vector){{0, LEAP_RISE, 0}},
                                  yaw_toward(motion->feet, target->motion.feet), LEAP_SPEED));
    }
}

static void chase(Sim *sim, Creature *creature, const Entity *target) {
    if (creature->kind->is_fixed) {
        stand(sim, creature, target, 2 * POISE_TICKS);
    } else {
        approach(sim, creature, target->motion.feet, creature->kind->run_speed);
        leap(sim, creature, target, gap_between(&creature->entity, target));
    }
}

void attack(Sim *sim, Creature *creature, Entity *target, int damage) {
    if (can_strike(sim, &creature->entity, target)) {
        strike(sim, creature, target, damage);
    } else {
        chase(sim, creature, target);
    }
}

bool hunt_think(Sim *sim, Creature *creature) {
    bool has_aimed = creature->pose == POSE_AIMING;
    creature->pose = POSE_STANDING;
    Entity *target =
        difficulty_of(sim) == DIFFICULTY_PEACEFUL ? NULL : choose_target(sim, creature);
    creature->target = target ? target->id : 0;
    if (!target) {
        return false;
    }
    int64_t gap = gap_between(&creature->entity, target);
    if (creature->kind->shoots && gap < BOW_RANGE && can_see(sim, &creature->entity, target)) {
        fight_from_afar(sim, creature, target, has_aimed);
    } else if (creature->kind->shoots) {
        chase(sim, creature, target);
    } else {
        attack(sim, creature, target, creature->kind->damage);
    }
    return true;
}
