#include "server/game/paths/search.h"

enum {
    STRAIGHT_COST = 10,
    DIAGONAL_COST = 14,
    TURN_COST = 2,
    JUMP_COST = 15,
    DROP_COST = 60,
    WATER_COST = 50,
    DOOR_COST = 10,
    TABLE_SIZE = 2 * SEARCH_NODES_MAX,
    HEADINGS = 8,
};

/* Clockwise from north, so the even ones are along the axes. */
static const Column headings[HEADINGS] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                          {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

typedef struct {
    PathPoint at;
    int32_t cost;
    uint16_t parent; /* itself, at the start */
    uint8_t heading; /* by which it was reached */
    bool is_closed, is_wet;
    bool is_one_way; /* there is a drop on the way to it */
} PathNode;

typedef struct {
    const Search *search;
    ARRAY(PathNode) nodes;
    ARRAY(uint64_t) heap;       /* the estimate, and under it the node */
    uint16_t table[TABLE_SIZE]; /* 1 + the node; 0 is free */
} Frontier;

static void heap_push(Frontier *frontier, uint64_t entry) {
    ARRAY_PUSH(&frontier->heap, entry);
    uint64_t *heap = frontier->heap.items;
    size_t at = frontier->heap.count - 1;
    for (; at > 0 && heap[(at - 1) / 2] > entry; at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = entry;
}

static uint16_t heap_pop(Frontier *frontier) {
    uint64_t *heap = frontier->heap.items;
    size_t count = --frontier->heap.count, at = 0;
    uint64_t first = heap[0], last = heap[count];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1] < heap[child];
        if (heap[child] >= last) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = last;
    return (uint16_t)first;
}

static BlockPos cell_under(PathPoint point) {
    return (BlockPos){point.x, point.height / UNIT, point.z};
}

static int32_t cost_to_goal(const Search *search, PathPoint point) {
    BlockPos gap = block_minus(search->goal.cell, cell_under(point));
    int32_t east = abs(gap.x), south = abs(gap.z);
    return STRAIGHT_COST * MAX_OF(east, south) +
           (DIAGONAL_COST - STRAIGHT_COST) * MIN_OF(east, south) + STRAIGHT_COST / 2 * abs(gap.y);
}

static uint16_t *table_place(Frontier *frontier, PathPoint point) {
    uint64_t hash = mix_bits((uint64_t)block_key(cell_under(point)));
    for (;; hash++) {
        uint16_t *place = &frontier->table[hash % TABLE_SIZE];
        if (!*place || memcmp(&frontier->nodes.items[*place - 1].at, &point, sizeof point) == 0) {
            return place;
        }
    }
}

/* Keeps it if it is the best way there so far. The estimate is a quarter too high, which gives
 * slightly longer paths for far fewer nodes. */
static void offer(Frontier *frontier, PathNode node) {
    uint16_t *place = table_place(frontier, node.at);
    if (*place) {
        PathNode *known = &frontier->nodes.items[*place - 1];
        if (known->is_closed || known->cost <= node.cost) {
            return;
        }
        *known = node;
    } else if ((int)frontier->nodes.count < frontier->search->nodes_max) {
        ARRAY_PUSH(&frontier->nodes, node);
        *place = (uint16_t)frontier->nodes.count;
    } else {
        return;
    }
    int64_t estimate = node.cost + (int64_t)cost_to_goal(frontier->search, node.at) * 5 / 4;
    heap_push(frontier, (uint64_t)estimate << 16 | (uint16_t)(*place - 1));
}

static bool is_barred(const Barred *barred, PathPoint point) {
    for (unsigned i = 0; i < MIN_OF(barred->count, BARRED_MAX); i++) {
        if (block_same(barred->cells[i], cell_under(point))) {
            return true;
        }
    }
    return false;
}

/* Returns whether that way is level and dry, with no door. */
static bool try_heading(Frontier *frontier, uint16_t index, int heading) {
    const Search *search = frontier->search;
    PathNode from = frontier->nodes.items[index];
    PathPoint to = {from.at.x + headings[heading].x, from.at.z + headings[heading].z};
    Footing end;
    if (!footing_stride(&search->walker, point_feet(from.at), point_feet(to), &end)) {
        return false;
    }
    to.height = (int32_t)end.feet.axis[AXIS_Y];
    int32_t rise = to.height - from.at.height;
    bool is_plain = !rise && !end.is_wet && !end.meets_door, is_diagonal = heading % 2;
    if (is_barred(&search->barred, to) || (is_diagonal && !is_plain)) {
        return false;
    }
    int32_t cost = (is_diagonal ? DIAGONAL_COST : STRAIGHT_COST) +
                   (heading != from.heading) * TURN_COST + (rise > UNIT / 2) * JUMP_COST +
                   (rise < -UNIT) * DROP_COST + end.is_wet * WATER_COST +
                   end.meets_door * DOOR_COST;
    offer(frontier, (PathNode){to, from.cost + cost, index, (uint8_t)heading, .is_wet = end.is_wet,
                               .is_one_way = from.is_one_way || rise < -UNIT});
    return is_plain;
}

/* A diagonal cuts no corner. */
static void expand(Frontier *frontier, uint16_t index) {
    bool is_plain[HEADINGS];
    for (int heading = 0; heading < HEADINGS; heading += 2) {
        is_plain[heading] = try_heading(frontier, index, heading);
    }
    for (int heading = 1; heading < HEADINGS; heading += 2) {
        if (is_plain[heading - 1] && is_plain[(heading + 1) % HEADINGS]) {
            try_heading(frontier, index, heading);
        }
    }
}

/* A body may stand on the very edge of a block, or beside a post, so the middle of any cell that it
 * reaches into may be the start. */
static void offer_starts(Frontier *frontier) {
    const Search *search = frontier->search;
    BlockPos own = cell_containing(search->from);
    for (int i = -1; i < HEADINGS; i++) {
        Column step = i < 0 ? (Column){0, 0} : headings[i];
        PathPoint at = {own.x + step.x, own.z + step.z};
        Vector middle = point_feet(at);
        int64_t gap = MAX_OF(llabs(middle.axis[AXIS_X] - search->from.axis[AXIS_X]),
                             llabs(middle.axis[AXIS_Z] - search->from.axis[AXIS_Z]));
        Footing end;
        if (gap < UNIT / 2 + search->walker.size.half_width &&
            footing_stride(&search->walker, search->from, middle, &end) &&
            (i < 0 || !end.meets_door)) {
            at.height = (int32_t)end.feet.axis[AXIS_Y];
            bool drops = at.height < search->from.axis[AXIS_Y] - UNIT;
            offer(frontier, (PathNode){at, (i >= 0) * DIAGONAL_COST + drops * DROP_COST,
                                       (uint16_t)frontier->nodes.count, HEADINGS,
                                       .is_wet = end.is_wet, .is_one_way = drops && i >= 0});
        }
    }
}

/* The node at the goal, or else the best to stop at, which is on land if any is. -1 for none. */
static int explore(Frontier *frontier) {
    const Search *search = frontier->search;
    int best = -1;
    int64_t least = INT64_MAX;
    while (frontier->heap.count) {
        uint16_t index = heap_pop(frontier);
        PathNode *node = &frontier->nodes.items[index];
        if (node->is_closed) {
            continue;
        }
        if (goal_holds(search->goal, cell_under(node->at))) {
            return index;
        }
        node->is_closed = true;
        int64_t left = cost_to_goal(search, node->at) + (node->is_wet ? INT32_MAX : 0LL);
        if (!node->is_one_way && left < least) {
            least = left;
            best = index;
        }
        if ((int)frontier->nodes.count < search->nodes_max) {
            expand(frontier, index);
        }
    }
    return best >= 0 && frontier->nodes.items[best].parent == best ? -1 : best;
}

typedef ARRAY(const PathNode *) Trail;

/* The trail runs from the end to the start. Returns the furthest of it that one leg reaches. Only
 * a level leg may leave the trail, or it would go over what the search went round. */
static size_t end_of_leg(const Search *search, const Trail *trail, size_t start) {
    Vector from = point_feet(trail->items[start]->at);
    size_t end = start - 1;
    for (bool is_straight = true; end > 0 && start - end < LEG_BLOCKS_MAX; end--) {
        const PathNode *next = trail->items[end - 1];
        is_straight &= next->heading == trail->items[end]->heading;
        Vector to = point_feet(next->at);
        if (!(is_straight ? footing_leads(&search->walker, from, to)
                          : !search->barred.count && footing_is_level(&search->walker, from, to))) {
            break;
        }
    }
    return end;
}

static void trace(const Frontier *frontier, int last, Path *path) {
    const PathNode *nodes = frontier->nodes.items;
    Trail trail = {0};
    for (int at = last;; at = nodes[at].parent) {
        ARRAY_PUSH(&trail, &nodes[at]);
        if (nodes[at].parent == at) {
            break;
        }
    }
    for (size_t at = trail.count - 1;; at = end_of_leg(frontier->search, &trail, at)) {
        path->points[path->count++] = trail.items[at]->at;
        if (at == 0 || path->count == PATH_POINTS_MAX) {
            break;
        }
    }
    ARRAY_FREE(&trail);
}

int path_search(const Search *search, Path *path) {
    Frontier *frontier = NEW(Frontier);
    frontier->search = search;
    offer_starts(frontier);
    int last = explore(frontier), count = (int)frontier->nodes.count;
    path->count = 0;
    if (last >= 0) {
        trace(frontier, last, path);
    }
    ARRAY_FREE(&frontier->nodes);
    ARRAY_FREE(&frontier->heap);
    free(frontier);
    return count;
}
