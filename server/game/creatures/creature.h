/* An animal, a villager or a monster. */
#pragma once

#include "server/sim/entities.h"
#include "server/sim/events.h"
#include "storage/tables/creature_rows.h"

typedef enum { WALK_NONE, WALK_UNDER_WAY, WALK_ARRIVED, WALK_BLOCKED } WalkState;

typedef struct {
    WalkState state;
    Vector goal;
    int speed, stalled_ticks;
    bool is_planned; /* a path has it, so it is not checked for drops and water */
    bool is_at_wall; /* the last step met one */
} Walk;

/* What each tick reads comes first. Only an active one is in the entity store. */
typedef struct Creature {
    uint64_t think_tick; /* in which it next chooses what to do */
    bool is_still;       /* on firm ground, so it takes no step until something stirs it */
    bool is_active;      /* its chunk ticks */
    bool is_kept;        /* it has a row */
    bool has_moved;      /* since that was written; or has changed by itself */
    bool is_stirred;     /* the blocks round it may have changed */
    const CreatureKind *kind;
    Walk walk;
    Entity entity;

    int variant;
    Pose pose;
    CreatureBehaviour doing; /* that last took charge */
    uint32_t target;         /* the entity that it hunts, follows or trades with, or 0 */
    uint64_t busy_tick;      /* for the behaviour that is in charge */
    Vector threat;           /* that it flees from */
    uint64_t calm_tick;      /* until which it does */
    uint64_t love_tick;      /* until which it seeks a mate */
    uint32_t feeder;         /* the player who brought that about */
    uint64_t stirred_tick;   /* in which it last was */
    uint64_t heal_tick;      /* in which it next gains health, or 0 */
    /* Real ticks, or 0: clients show these for a moment. */
    uint64_t hurt_tick, strike_tick;
    CreatureState state;
    char *data;        /* that mods keep with it, or NULL */
    bool is_dismissed; /* it is as good as gone */
    bool is_sent_away; /* to `destination`, where it is yet to be put */
    Vector destination;
    struct CreatureChunk *chunk;
    ListLink to_save, in_chunk, put_off;
} Creature;

typedef ARRAY(Creature *) CreatureList;

/* Its kind is ENTITY_CREATURE. */
static inline Creature *creature_of(const Entity *entity) {
    return LIST_OWNER(entity, Creature, entity);
}

static inline bool creature_is_young(const Sim *sim, const Creature *creature) {
    return sim->tick < creature->state.grown_tick;
}

/* The young are half the size. */
static inline BodySize creature_size(const Sim *sim, const Creature *creature) {
    BodySize size = creature->kind->size;
    return creature_is_young(sim, creature) ? (BodySize){size.half_width / 2, size.height / 2}
                                            : size;
}

static inline const CreatureVariant *creature_variant(const Creature *creature) {
    return &creature->kind->variants.items[creature->variant];
}

static inline BlockPos creature_cell(const Creature *creature) {
    return cell_containing(creature->entity.motion.feet);
}

/* For the plugins. */
static inline Event creature_event(const Creature *creature, EventType type) {
    return (Event){type, .has_place = true, .place = creature_cell(creature),
                   .entity = creature->entity.id, .creature = creature->kind};
}

/* It next thinks then, or sooner if its walk ends or it is hurt. */
static inline void creature_wait(const Sim *sim, Creature *creature, int ticks) {
    creature->think_tick = sim->tick + (uint64_t)ticks;
}

/* Replaces its velocity. */
static inline void creature_push(Creature *creature, Vector velocity) {
    creature->entity.motion.velocity = velocity;
    creature->entity.motion.on_ground = creature->is_still = false;
}

/* Up to its kind's health. */
static inline void creature_heal(Creature *creature, int points) {
    creature->state.health = MIN_OF(creature->state.health + points, creature->kind->health);
    creature->has_moved = true;
}

/* It takes a step, and first comes out of any block that it is in. */
static inline void creature_stir(Creature *creature) {
    creature->is_still = false;
    creature->is_stirred = true;
}
