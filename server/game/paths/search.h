/* The search for a path, by A* over the middles of cells. Safe on any thread. */
#pragma once

#include "server/game/paths/footing.h"

enum { SEARCH_NODES_MAX = 8192, PATH_POINTS_MAX = 40, BARRED_MAX = 4, LEG_BLOCKS_MAX = 8 };

/* The cell, or one that is `reach` steps along the axes from it; a block higher or lower will do.
 */
typedef struct {
    BlockPos cell;
    int reach;
} Goal;

/* Cells that a walker has found closed, though they look open. The newest replaces the oldest. */
typedef struct {
    BlockPos cells[BARRED_MAX];
    unsigned count;
} Barred;

typedef struct {
    int32_t x, z;   /* of a cell */
    int32_t height; /* of feet */
} PathPoint;

/* It starts beside the walker, and each point leads straight to the next. It may end short of the
 * goal, but then nearer to it, and where the walker can come back from. */
typedef struct {
    int count; /* 0 if there is no way to come nearer */
    PathPoint points[PATH_POINTS_MAX];
} Path;

typedef struct {
    Walker walker;
    Vector from;
    Goal goal;
    Barred barred;
    int nodes_max; /* at most SEARCH_NODES_MAX */
} Search;

static inline Vector point_feet(PathPoint point) {
    Vector feet = feet_in((BlockPos){point.x, 0, point.z});
    feet.axis[AXIS_Y] = point.height;
    return feet;
}

static inline bool goal_holds(Goal goal, BlockPos cell) {
    return abs(cell.x - goal.cell.x) + abs(cell.z - goal.cell.z) <= goal.reach &&
           abs(cell.y - goal.cell.y) <= 1;
}

/* Returns how many nodes it took. */
int path_search(const Search *search, Path *path);
