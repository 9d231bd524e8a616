/* Walking to a place that may be far off, or behind something. */
#pragma once

#include "server/game/paths/search.h"

typedef enum { ROUTE_UNDER_WAY, ROUTE_ARRIVED, ROUTE_FAILED } RouteState;

/* Call from a behaviour's think, each time that it thinks; the goal may move between calls.
 * Under way, the creature's walk and wait are set, and the caller may shorten the wait. Otherwise
 * it has stopped, and the caller sets the wait. One that cannot get there first goes as near as it
 * can. It then fails without searching for some seconds, and for longer each time, unless the goal
 * moves away or blocks change near the creature. */
RouteState route_follow_to(Sim *sim, Creature *creature, Goal goal, int speed);

/* To that very column, within a block of that height. */
static inline RouteState route_follow(Sim *sim, Creature *creature, BlockPos goal, int speed) {
    return route_follow_to(sim, creature, (Goal){goal}, speed);
}
