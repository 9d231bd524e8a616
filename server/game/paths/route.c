#include "server/game/paths/route.h"

#include "server/game/paths/doors.h"
#include "server/game/paths/paths.h"

enum {
    NEAR = UNIT / 3,     /* to a waypoint, at which it has been reached */
    ASK_TICKS = 10,      /* between the searches of one whose goal moves */
    PATIENCE_TICKS = 40, /* after which one that waits or walks thinks anyway */
    STALE_TICKS = 3 * PATIENCE_TICKS,
    RETRY_TICKS = 30,
    DOUBLINGS_MAX = 4,
    STUMBLES_MAX = BARRED_MAX + 2,
    FEWEST_NODES = 768,
    NODES_PER_BLOCK = 48,
};

/* Its goal and its barred cells are those of the creature's request. */
typedef struct {
    Path path;
    int next;   /* the point that it walks to */
    Vector leg; /* where its walk was last sent */
    int stumbles, failures;
    uint64_t followed_tick, ask_tick, retry_tick;
} Route;

static const Component route_component = {sizeof(Route)};

/* All that one call works with. */
typedef struct {
    Sim *sim;
    Creature *creature;
    Route *route;
    PathRequest *request;
    Walker walker;
    Goal goal;
    int speed;
} Journey;

static int32_t blocks_between(BlockPos a, BlockPos b) {
    return MAX_OF(MAX_OF(abs(a.x - b.x), abs(a.z - b.z)), abs(a.y - b.y));
}

static bool is_near(Vector a, Vector b, int64_t reach) {
    return llabs(a.axis[AXIS_X] - b.axis[AXIS_X]) <= reach &&
           llabs(a.axis[AXIS_Z] - b.axis[AXIS_Z]) <= reach;
}

static bool is_on_leg(const Journey *journey) {
    const Walk *walk = &journey->creature->walk;
    return walk->state == WALK_UNDER_WAY && is_near(walk->goal, journey->route->leg, 0);
}

static RouteState set_off(const Journey *journey, Vector to) {
    Creature *creature = journey->creature;
    journey->route->leg = to;
    if (!is_on_leg(journey) || creature->walk.speed != journey->speed) {
        walk_toward(creature, to, journey->speed);
        creature->walk.is_planned = true;
    }
    creature_wait(journey->sim, creature, PATIENCE_TICKS);
    return ROUTE_UNDER_WAY;
}

static RouteState fail(const Journey *journey) {
    Route *route = journey->route;
    int ticks = RETRY_TICKS << MIN_OF(route->failures, DOUBLINGS_MAX);
    route->retry_tick =
        journey->sim->tick + (uint64_t)ticks + next_random(&journey->sim->random) % RETRY_TICKS;
    route->failures++;
    route->path.count = route->stumbles = 0;
    journey->request->barred.count = 0;
    walk_stop(journey->creature);
    return ROUTE_FAILED;
}

/* Each failure earns the next search more nodes. With the queue full, it asks again later. */
static void ask(const Journey *journey) {
    Route *route = journey->route;
    int64_t blocks = blocks_between(creature_cell(journey->creature), journey->goal.cell);
    int64_t nodes = (FEWEST_NODES + NODES_PER_BLOCK * blocks) << MIN_OF(route->failures, 2);
    journey->request->goal = journey->goal;
    journey->request->nodes_max = (int)MIN_OF(nodes, SEARCH_NODES_MAX);
    if (path_ask(journey->sim, journey->creature)) {
        route->ask_tick = journey->sim->tick + ASK_TICKS;
    }
}

static RouteState wait_for_path(const Journey *journey) {
    journey->route->path.count = 0;
    walk_stop(journey->creature);
    ask(journey);
    int jitter = (int)(next_random(&journey->sim->random) % (PATIENCE_TICKS / 2));
    creature_wait(journey->sim, journey->creature, PATIENCE_TICKS - jitter);
    return ROUTE_UNDER_WAY;
}

/* The way was not as the path had it. If that goes on, or `bars`, the next path avoids the cell. */
static RouteState stumble(const Journey *journey, Vector ahead, bool bars) {
    Barred *barred = &journey->request->barred;
    if (++journey->route->stumbles > STUMBLES_MAX) {
        return fail(journey);
    }
    if (bars || journey->route->stumbles > 1) {
        barred->cells[barred->count++ % BARRED_MAX] = cell_containing(ahead);
    }
    return wait_for_path(journey);
}

/* Starts the next leg, once sure that the blocks still allow it. */
static RouteState walk_on(const Journey *journey) {
    const Route *route = journey->route;
    if (route->next == route->path.count) {
        return wait_for_path(journey);
    }
    Vector feet = journey->creature->entity.motion.feet;
    Vector to = point_feet(route->path.points[route->next]);
    if (route->next > 0 &&
        !footing_leads(&journey->walker, point_feet(route->path.points[route->next - 1]), to)) {
        return stumble(journey, to, false);
    }
    if (journey->walker.opens_doors && is_near(feet, to, UNIT + NEAR) &&
        !doors_let_through(journey->sim, journey->creature, to)) {
        return stumble(journey, to, true);
    }
    return set_off(journey, to);
}

/* It may have moved since it asked, and need not go back to the path's start. */
static RouteState take_answer(const Journey *journey) {
    Route *route = journey->route;
    journey->request->is_answered = false;
    route->path = journey->request->answer;
    route->stumbles += route->path.count == 1; /* or it might go there again and again */
    if (!route->path.count || route->stumbles > STUMBLES_MAX) {
        return fail(journey);
    }
    Vector feet = journey->creature->entity.motion.feet;
    Vector start = point_feet(route->path.points[0]);
    if (!is_near(feet, start, 3 * UNIT)) {
        return stumble(journey, start, false);
    }
    route->next = route->path.count > 1 && !route->stumbles &&
                  footing_is_level(&journey->walker, feet, point_feet(route->path.points[1]));
    return walk_on(journey);
}

static RouteState follow_path(const Journey *journey) {
    Route *route = journey->route;
    const Creature *creature = journey->creature;
    if (is_on_leg(journey)) {
        return set_off(journey, route->leg);
    }
    Vector feet = creature->entity.motion.feet;
    if (is_near(feet, route->leg, NEAR)) {
        int64_t above = feet.axis[AXIS_Y] - route->leg.axis[AXIS_Y];
        if (above > UNIT && !creature->entity.motion.on_ground) {
            creature_wait(journey->sim, journey->creature, 2); /* to land */
            return ROUTE_UNDER_WAY;
        }
        if (llabs(above) <= UNIT) {
            route->stumbles -=
                route->stumbles && route->next > 0 && !journey->request->barred.count;
            route->next++;
            return walk_on(journey);
        }
    }
    bool was_led_off = !is_near(creature->walk.goal, route->leg, 0);
    return was_led_off ? wait_for_path(journey) : stumble(journey, route->leg, false);
}

/* A goal that is near, over open and level ground, needs no search. */
static bool heads_straight(const Journey *journey, int32_t blocks) {
    Vector feet = journey->creature->entity.motion.feet, to = feet_in(journey->goal.cell);
    to.axis[AXIS_Y] = feet.axis[AXIS_Y];
    if (blocks > LEG_BLOCKS_MAX || journey->route->stumbles ||
        !goal_holds(journey->goal, cell_containing(to)) ||
        !footing_is_level(&journey->walker, feet, to)) {
        return false;
    }
    journey->route->path.count = 0;
    journey->route->retry_tick = 0;
    journey->request->goal = journey->goal;
    journey->request->ticket = 0;
    journey->request->is_answered = false;
    set_off(journey, to);
    return true;
}

static void forget(const Journey *journey) {
    *journey->route = (Route){.followed_tick = journey->sim->tick};
    *journey->request = (PathRequest){journey->goal};
}

RouteState route_follow_to(Sim *sim, Creature *creature, Goal goal, int speed) {
    Route *route = entity_component(&creature->entity, &route_component);
    PathRequest *request = path_request_of(creature);
    Journey journey = {
        sim,  creature, route, request, walker_of(sim, creature->kind, creature->entity.size),
        goal, speed};
    BlockPos cell = creature_cell(creature);
    if (goal_holds(goal, cell)) {
        forget(&journey);
        walk_stop(creature);
        return ROUTE_ARRIVED;
    }
    int32_t left = blocks_between(cell, goal.cell);
    int32_t drift = blocks_between(request->goal.cell, goal.cell);
    if (drift > LEG_BLOCKS_MAX) {
        forget(&journey);
    } else if (sim->tick > route->followed_tick + STALE_TICKS) {
        route->path.count = 0;
        request->is_answered = false;
    }
    route->followed_tick = sim->tick;
    if (!route->path.count && creature->walk.state == WALK_BLOCKED &&
        is_near(creature->walk.goal, route->leg, 0)) {
        return stumble(&journey, route->leg, false);
    }
    bool has_moved = drift > left / 4, rests = sim->tick < route->retry_tick;
    if ((has_moved || !(route->path.count || rests)) && heads_straight(&journey, left)) {
        return ROUTE_UNDER_WAY;
    }
    if (request->is_answered) {
        return take_answer(&journey);
    }
    bool has_news = drift >= 3 || creature->stirred_tick >= route->ask_tick;
    if (rests && (!has_news || sim->tick < route->ask_tick + RETRY_TICKS)) {
        walk_stop(creature);
        return ROUTE_FAILED;
    }
    route->retry_tick = 0;
    if (!route->path.count) {
        return wait_for_path(&journey);
    }
    if (has_moved && sim->tick >= route->ask_tick) {
        ask(&journey);
    }
    return follow_path(&journey);
}
