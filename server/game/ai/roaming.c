/* Wandering, fleeing and grazing. */
#include "server/access/areas.h"
#include "server/game/ai/behaviours.h"

enum {
    REST_TICKS_MIN = 30,
    REST_TICKS_MAX = 160,
    HEED_TICKS = 25, /* after which another behaviour may take over */
    STROLL_BLOCKS = 5,
    WALK_TICKS_MAX = 10 * TICKS_PER_SECOND,
    SHOCK_TICKS = 2 * TICKS_PER_SECOND,
    GRAZE_TICKS = 50,
    GRAZES_ONCE_IN = 14,
    GRAZINGS_FOR_FLEECE = 4, /* on average */
};

/* One that is protected does not leave its area by itself. */
static void set_off(const Sim *sim, Creature *creature, Vector goal, int speed) {
    const ProtectedArea *area =
        kind_is_monster(creature->kind) ? NULL : area_at(sim, creature_cell(creature));
    if (area) {
        Vector low = feet_in((BlockPos){area->ground.min.x, 0, area->ground.min.z});
        Vector high = feet_in((BlockPos){area->ground.max.x, 0, area->ground.max.z});
        for (Axis axis = AXIS_X; axis <= AXIS_Z; axis += 2) {
            goal.axis[axis] = CLAMP(goal.axis[axis], low.axis[axis], high.axis[axis]);
        }
    }
    walk_toward(creature, goal, speed);
    creature_wait(sim, creature, WALK_TICKS_MAX);
}

static bool has_strayed(const Creature *creature) {
    return level_distance(creature->entity.motion.feet, feet_in(creature->state.home)) >
           (int64_t)creature->kind->ranges[DOES_WANDER] * UNIT;
}

static void stroll(Sim *sim, Creature *creature) {
    Vector feet = creature->entity.motion.feet;
    uint16_t yaw = (uint16_t)next_random(&sim->random);
    if (has_strayed(creature) && random_below(sim, 4)) {
        yaw = (uint16_t)(yaw_toward(feet, feet_in(creature->state.home)) + yaw % QUARTER_TURN -
                         QUARTER_TURN / 2);
    }
    int distance = UNIT + random_below(sim, (STROLL_BLOCKS - 1) * UNIT);
    set_off(sim, creature, point_along(feet, yaw, distance), creature->kind->walk_speed);
    creature->busy_tick = sim->tick + WALK_TICKS_MAX;
}

/* One that is kept and cannot get home, as in a pen, is at home where it is; but an area keeps its
 * own. */
static void rest(Sim *sim, Creature *creature) {
    bool is_blocked = creature->walk.state == WALK_BLOCKED;
    if (is_blocked && creature->is_kept && has_strayed(creature) &&
        !area_at(sim, creature->state.home)) {
        creature->state.home = creature_cell(creature);
    }
    int longest = is_blocked ? REST_TICKS_MAX / 2 : REST_TICKS_MAX;
    walk_stop(creature);
    creature->busy_tick =
        sim->tick + (uint64_t)(REST_TICKS_MIN + random_below(sim, longest - REST_TICKS_MIN));
}

bool wander_think(Sim *sim, Creature *creature) {
    WalkState last = creature->walk.state;
    bool is_due = creature->doing != DOES_WANDER || sim->tick >= creature->busy_tick;
    if (last == WALK_NONE && is_due) {
        stroll(sim, creature);
    } else if (is_due || last == WALK_ARRIVED || last == WALK_BLOCKED) {
        rest(sim, creature);
    }
    creature->think_tick = MIN_OF(creature->busy_tick, sim->tick + HEED_TICKS);
    return true;
}

bool flee_think(Sim *sim, Creature *creature) {
    Vector feet = creature->entity.motion.feet;
    int64_t range = (int64_t)creature->kind->ranges[DOES_FLEE] * UNIT;
    bool is_shocked = creature->hurt_tick && sim->real_tick < creature->hurt_tick + SHOCK_TICKS;
    /* One with a schedule has a home to run to. */
    if (sim->tick >= creature->calm_tick ||
        (kind_does(creature->kind, DOES_SCHEDULE) && !is_shocked) ||
        level_distance(feet, creature->threat) > range) {
        return false;
    }
    int spread = creature->walk.state == WALK_BLOCKED ? 3 * QUARTER_TURN : QUARTER_TURN;
    uint16_t yaw =
        (uint16_t)(yaw_toward(creature->threat, feet) + random_below(sim, spread) - spread / 2);
    set_off(sim, creature, point_along(feet, yaw, (int64_t)STROLL_BLOCKS * UNIT),
            creature->kind->run_speed);
    return true;
}

static bool is_on_pasture(const Sim *sim, const Creature *creature) {
    BlockPos ground = block_plus(creature_cell(creature), face_steps[FACE_DOWN]);
    const Block *block = space_block(&sim->space, ground);
    for (size_t i = 0; block && i < creature->kind->pasture.count; i++) {
        if (creature->kind->pasture.items[i] == block->family) {
            return true;
        }
    }
    return false;
}

/* The grass stays as it is. */
bool graze_think(Sim *sim, Creature *creature) {
    if (!creature->is_still || random_below(sim, GRAZES_ONCE_IN) || !is_on_pasture(sim, creature)) {
        return false;
    }
    if (creature->state.is_shorn && random_below(sim, GRAZINGS_FOR_FLEECE) == 0) {
        creature->state.is_shorn = false;
        creature->has_moved = true;
    }
    walk_stop(creature);
    creature->pose = POSE_GRAZING;
    creature_wait(sim, creature, GRAZE_TICKS);
    return true;
}
