#include "server/game/villagers/schedule.h"

#include "server/game/creatures/creatures.h"
#include "server/game/paths/doors.h"
#include "server/game/paths/paths.h"
#include "server/game/paths/route.h"
#include "server/game/villagers/places.h"
#include "server/game/villagers/settlements.h"
#include "server/sim/daytime.h"
#include "server/sim/ticking.h"

enum {
    /* Times of day. Work starts at sunrise, and bedtime at DUSK. */
    MEETING = 8000,
    NIGHTFALL = 12500, /* from which those who are still out run */
    LATENESS_MAX = 500,

    GLANCE_TICKS = 60, /* between the thoughts of one who stays put */
    LINGER_TICKS = 200,
    GIVE_UP_TICKS = 200,
    BED_SEARCH_TICKS = 1200,
    WELL_REACH = 48, /* within which a newcomer joins a village's meetings */
    DOOR_REACH = 4,  /* round a bed that is in none of the generator's houses */
    FLIGHT_BLOCKS = 6,
};

typedef struct {
    bool is_known;     /* the next three are set */
    Resident resident; /* its seed is 0 for one whom the generator did not bring */
    Haunt work, meeting;

    Activity activity;
    bool has_spot;
    Spot spot;
    uint64_t leave_tick; /* 0 until it is there */
    int failures;
    uint64_t retry_tick; /* until which it stays round `stranded` */
    BlockPos stranded;
    uint64_t bed_search_tick;
} Day;

static const Component day_component = {sizeof(Day)};

Activity activity_now(const Sim *sim, int64_t key) {
    int lateness = (int)(mix_bits((uint64_t)key) % LATENESS_MAX);
    int time = (daytime_now(sim) + DAY_TICKS - lateness) % DAY_TICKS;
    return time < MEETING ? ACTIVITY_WORK : time < DUSK ? ACTIVITY_MEET : ACTIVITY_SLEEP;
}

static Activity activity_of(const Sim *sim, const Creature *creature) {
    int64_t seed = creature->state.seed;
    Activity activity = activity_now(sim, seed ? seed : creature->entity.id);
    return sim->tick < creature->calm_tick && activity != ACTIVITY_SLEEP ? ACTIVITY_HIDE : activity;
}

static int jittered(Sim *sim, int ticks) {
    return ticks + (int)(next_random(&sim->random) % (uint64_t)ticks);
}

static bool stay(Sim *sim, Creature *creature, Pose pose) {
    walk_stop(creature);
    creature->pose = pose;
    creature_wait(sim, creature, jittered(sim, GLANCE_TICKS));
    return true;
}

static bool is_resident(const Resident *resident, const void *creature) {
    return resident->seed == ((const Creature *)creature)->state.seed;
}

static bool meets_near(const Resident *resident, const void *creature) {
    BlockPos home = ((const Creature *)creature)->state.home;
    return area_holds(area_grown(resident->well.box, WELL_REACH), (Column){home.x, home.z});
}

static bool learn_places(const Sim *sim, const Creature *creature, Day *day) {
    ChunkPos chunk = creature->entity.chunk;
    if (!residents_are_known(sim, chunk)) {
        return false;
    }
    const Resident *own = residents_find(sim, chunk, is_resident, creature);
    const Resident *neighbour = own ? own : residents_find(sim, chunk, meets_near, creature);
    day->resident = own ? *own : (Resident){0};
    day->work = own ? haunt_in(&own->work) : haunt_round(creature->state.home);
    day->meeting = neighbour ? haunt_round_well(&neighbour->well) : day->work;

    /* One who appears in the right place stays there for a while, facing as it does. */
    Vector feet = creature->entity.motion.feet;
    BlockPos cell = creature_cell(creature);
    day->activity = activity_of(sim, creature);
    day->spot = (Spot){feet, feet};
    day->has_spot = area_holds((day->activity == ACTIVITY_WORK ? day->work : day->meeting).ground,
                               (Column){cell.x, cell.z});
    return day->is_known = true;
}

/* Stays where it is for a while, and for longer each time. */
static void give_up(Sim *sim, const Creature *creature, Day *day) {
    day->retry_tick =
        sim->tick + (uint64_t)jittered(sim, GIVE_UP_TICKS << MIN_OF(day->failures, 3));
    day->failures++;
    day->stranded = creature_cell(creature);
}

static void choose_spot(Sim *sim, const Creature *creature, Day *day, Haunt haunt) {
    Walker walker = walker_of(sim, creature->kind, creature->entity.size);
    if (sim->tick < day->retry_tick) {
        haunt = haunt_round(day->stranded);
    }
    day->has_spot = spot_find(sim, &walker, &haunt, creature, &day->spot);
    day->leave_tick = 0;
}

/* Goes from one spot of the haunt to another. */
static bool frequent(Sim *sim, Creature *creature, Day *day, Haunt haunt, Pose pose) {
    if (!day->has_spot || (day->leave_tick && sim->tick >= day->leave_tick)) {
        choose_spot(sim, creature, day, haunt);
    }
    BlockPos cell = cell_containing(day->spot.feet);
    creature->pose = POSE_STANDING;
    RouteState state = day->has_spot ? route_follow(sim, creature, cell, creature->kind->walk_speed)
                                     : ROUTE_FAILED;
    if (state == ROUTE_UNDER_WAY) {
        return true;
    }
    if (state == ROUTE_FAILED && sim->tick >= day->retry_tick) {
        give_up(sim, creature, day);
    }
    if (state == ROUTE_FAILED || (!day->leave_tick && spot_is_taken(sim, creature, cell))) {
        day->has_spot = false;
        stay(sim, creature, POSE_STANDING);
        if (state == ROUTE_ARRIVED) {
            creature_wait(sim, creature, 1);
        }
        return true;
    }
    if (!day->leave_tick) {
        day->leave_tick = sim->tick + (uint64_t)jittered(sim, LINGER_TICKS);
    }
    creature_face(creature, day->spot.faces);
    bool is_there = area_holds(haunt.ground, (Column){cell.x, cell.z});
    return stay(sim, creature, is_there ? pose : POSE_STANDING);
}

/* Whether its home is a bed, as far as it can tell. Without one it looks for another now and then.
 */
static bool has_bed(Sim *sim, Creature *creature, Day *day) {
    BlockPos *home = &creature->state.home;
    if (!chunk_is_ticking(sim, chunk_containing(*home)) || bed_stands(sim, *home)) {
        return true;
    }
    if (sim->tick < day->bed_search_tick) {
        return false;
    }
    day->bed_search_tick = sim->tick + (uint64_t)jittered(sim, BED_SEARCH_TICKS);
    bool has_found = bed_find_free(sim, creature, *home, home);
    creature->has_moved |= has_found;
    return has_found;
}

static void shut_doors(Sim *sim, const Creature *creature, const Day *day) {
    BlockPos bed = creature->state.home;
    Area ground = day->resident.seed && block_same(bed, day->resident.bed)
                      ? day->resident.house.box
                      : area_around((Column){bed.x, bed.z}, DOOR_REACH);
    EACH_BETWEEN (Column, column, ground.min, ground.max) {
        door_shut_behind(sim, creature, (BlockPos){column.x, bed.y, column.z});
    }
}

/* It stands by a bed that has no room over it. */
static bool lie_down(Sim *sim, Creature *creature) {
    Spot spot;
    bool lies = bed_stands(sim, creature->state.home) &&
                bed_spot(sim, creature->state.home, creature->entity.size, &spot) &&
                creature_put(sim, creature, spot.feet);
    if (lies) {
        creature_face(creature, spot.faces);
    }
    return stay(sim, creature, lies ? POSE_SLEEPING : POSE_STANDING);
}

static bool run_away(Sim *sim, Creature *creature) {
    Vector feet = creature->entity.motion.feet;
    uint16_t yaw = (uint16_t)(yaw_toward(creature->threat, feet) + jittered(sim, QUARTER_TURN) -
                              3 * QUARTER_TURN / 2);
    walk_toward(creature, point_along(feet, yaw, (int64_t)FLIGHT_BLOCKS * UNIT),
                creature->kind->run_speed);
    creature_wait(sim, creature, TICKS_PER_SECOND);
    return true;
}

static bool go_home(Sim *sim, Creature *creature, Day *day, bool is_bedtime) {
    BlockPos home = creature->state.home;
    bool is_afraid = sim->tick < creature->calm_tick;
    if (creature->pose == POSE_SLEEPING && is_bedtime && bed_stands(sim, home) &&
        block_same(creature_cell(creature), home)) {
        return stay(sim, creature, POSE_SLEEPING);
    }
    creature->pose = POSE_STANDING;
    if (!has_bed(sim, creature, day)) {
        return is_afraid ? run_away(sim, creature)
                         : frequent(sim, creature, day, haunt_round(home), POSE_STANDING);
    }
    bool runs = is_afraid || daytime_now(sim) >= NIGHTFALL;
    RouteState state =
        route_follow_to(sim, creature, (Goal){creature->state.home, 1},
                        runs ? creature->kind->run_speed : creature->kind->walk_speed);
    if (state == ROUTE_ARRIVED) {
        shut_doors(sim, creature, day);
        return is_bedtime ? lie_down(sim, creature) : stay(sim, creature, POSE_STANDING);
    }
    return state == ROUTE_UNDER_WAY ||
           (is_afraid ? run_away(sim, creature) : stay(sim, creature, POSE_STANDING));
}

bool schedule_think(Sim *sim, Creature *creature) {
    Day *day = entity_component(&creature->entity, &day_component);
    if (!day->is_known && !learn_places(sim, creature, day)) {
        return stay(sim, creature, creature->pose);
    }
    Activity activity = activity_of(sim, creature);
    if (activity != day->activity) {
        day->activity = activity;
        day->has_spot = false;
        day->failures = 0;
        day->retry_tick = 0;
    }
    switch (activity) {
    case ACTIVITY_WORK:
        return frequent(sim, creature, day, day->work, POSE_WORKING);
    case ACTIVITY_MEET:
        return frequent(sim, creature, day, day->meeting, POSE_STANDING);
    default:
        return go_home(sim, creature, day, activity == ACTIVITY_SLEEP);
    }
}
