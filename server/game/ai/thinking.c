/* The creatures' tick: those whose turn it is choose what to do, and those that move take a step.
 */
#include "server/game/ai/behaviours.h"
#include "server/game/villagers/schedule.h"
#include "server/game/villagers/trading.h"
#include "server/sim/ticking.h"

enum { IDLE_TICKS = 2 * TICKS_PER_SECOND, HEALING_TICKS = 20 * TICKS_PER_SECOND };

enum { SIDESTEP_SPEED = UNIT * 3 / 4 }; /* which takes it a quarter of a block */

extern const Feature thinking_feature;

static bool (*const behaviours[DOES_ADDED])(Sim *sim, Creature *creature) = {
    [DOES_WANDER] = wander_think,     [DOES_FLEE] = flee_think, [DOES_FOLLOW] = follow_think,
    [DOES_GRAZE] = graze_think,       [DOES_HUNT] = hunt_think, [DOES_TRADE] = trade_think,
    [DOES_SCHEDULE] = schedule_think,
};

static void grow_and_heal(const Sim *sim, Creature *creature) {
    BodySize size = creature_size(sim, creature);
    if (size.height != creature->entity.size.height) {
        creature->entity.size = size;
        creature_stir(creature);
    }
    if (creature->state.health == creature->kind->health) {
        creature->heal_tick = 0;
    } else if (sim->tick >= creature->heal_tick) {
        creature_heal(creature, creature->heal_tick != 0);
        creature->heal_tick = sim->tick + HEALING_TICKS;
    }
}

static bool overlaps(const Entity *own, const Entity *other) {
    return other != own && !other->is_spectator && height_gap(own, other) < UNIT &&
           level_distance(own->motion.feet, other->motion.feet) <
               (own->size.half_width + other->size.half_width) * 3 / 4;
}

/* Bodies do not collide, but one who finds another in its place steps aside. */
static void step_aside(Sim *sim, Creature *creature) {
    EntityList *near = sim_state(sim, &thinking_feature);
    Entity *own = &creature->entity;
    bool is_on_errand = creature->doing == DOES_SCHEDULE && creature->walk.state == WALK_UNDER_WAY;
    if (!own->motion.on_ground || is_on_errand || creature->kind->is_fixed ||
        creature->pose == POSE_SLEEPING) {
        return;
    }
    near->count = 0;
    entities_in(sim, ENTITY_PLAYER, (ChunkRect){own->chunk, own->chunk}, near);
    entities_in(sim, ENTITY_CREATURE, (ChunkRect){own->chunk, own->chunk}, near);
    ARRAY_EACH (i, near) {
        if (overlaps(own, near->items[i])) {
            Vector from = near->items[i]->motion.feet;
            uint16_t yaw = level_distance(from, own->motion.feet) > UNIT / 16
                               ? yaw_toward(from, own->motion.feet)
                               : (uint16_t)next_random(&sim->random);
            own->motion.velocity = point_along(own->motion.velocity, yaw, SIDESTEP_SPEED);
            creature->is_still = false;
            return;
        }
    }
}

static void think(Sim *sim, Creature *creature) {
    grow_and_heal(sim, creature);
    Pose pose = creature->pose;
    creature->pose = POSE_STANDING;
    if (sim->tick >= creature->calm_tick && breed_think(sim, creature)) {
        return;
    }
    for (int i = 0; i < creature->kind->behaviour_count; i++) {
        CreatureBehaviour behaviour = creature->kind->behaviours[i];
        /* Only the one that was in charge finds the pose that it left. */
        creature->pose =
            behaviour == creature->doing && pose != POSE_GRAZING ? pose : POSE_STANDING;
        if (behaviour >= DOES_ADDED ? added_think(sim, creature, (int)behaviour - DOES_ADDED)
                                    : behaviours[behaviour](sim, creature)) {
            creature->doing = behaviour;
            return;
        }
    }
    creature->pose = POSE_STANDING;
    walk_stop(creature);
    creature_wait(sim, creature, creature->kind->added.count ? TICKS_PER_SECOND : IDLE_TICKS);
}

/* From the last, since a birth is appended, and the last takes the place of one that goes. */
static void tick(Sim *sim) {
    const EntityList *active = entities_all(sim, ENTITY_CREATURE);
    for (size_t i = ticking_is_paused(sim) ? 0 : active->count; i-- > 0;) {
        Creature *creature = creature_of(active->items[i]);
        if (sim->tick >= creature->think_tick) {
            if (kind_is_monster(creature->kind) && monster_must_go(sim, creature)) {
                entities_note_death(sim, &creature->entity);
                creature_remove(sim, creature);
                continue;
            }
            think(sim, creature);
            step_aside(sim, creature);
        }
        creature->is_still |= creature->kind->is_fixed;
        if (!creature->is_still) {
            walk_step(sim, creature);
        }
    }
}

static void free_state(void *state) {
    ARRAY_FREE((EntityList *)state);
}

const Feature thinking_feature = {sizeof(EntityList), .tick = tick, .free = free_state};
