/* Finds out whether a claim would shut land in. Areas with no path between them count as joined.
 * New ground closes a ring if it joins two groups of its neighbours that are already joined some
 * other way round. */
#include "server/access/border.h"
#include "server/access/spawn.h"
#include "server/command/builtin/areas/claims.h"

typedef struct {
    const Sim *sim;
    Area ground;
    const ProtectedArea *grown;
    ProtectedArea sides[4]; /* the land beyond the border */
    size_t side_count;
    Map seen;
} Search;

static bool are_joined(Area a, Area b) {
    return areas_overlap(area_grown(a, PATH_WIDTH), b);
}

bool claim_bars_paths(const ProtectedArea *area, Column spawn) {
    return area->owner && !area_holds(area->ground, spawn);
}

static AreaList joined_to(Search *search, Area ground) {
    AreaList near = {0};
    Column spawn = spawn_column(search->sim);
    areas_find_all(search->sim, area_grown(ground, PATH_WIDTH), &near);
    for (size_t i = near.count; i-- > 0;) {
        const ProtectedArea *area = near.items[i];
        if (area == search->grown || !claim_bars_paths(area, spawn)) {
            ARRAY_SWAP_REMOVE(&near, i);
        }
    }
    for (size_t i = 0; i < search->side_count; i++) {
        if (are_joined(ground, search->sides[i].ground)) {
            ARRAY_PUSH(&near, &search->sides[i]);
        }
    }
    return near;
}

static bool is_new(Search *search, ProtectedArea *area) {
    return !map_put(&search->seen, (uintptr_t)area, area);
}

/* Adds all that is joined to the group. Returns how many neighbours of the ground that adds. */
static int spread(Search *search, AreaList *group, bool among_neighbours) {
    int neighbours = 0;
    for (size_t at = 0; at < group->count; at++) {
        AreaList near = joined_to(search, group->items[at]->ground);
        ARRAY_EACH (i, &near) {
            bool is_neighbour = are_joined(search->ground, near.items[i]->ground);
            if ((is_neighbour || !among_neighbours) && is_new(search, near.items[i])) {
                ARRAY_PUSH(group, near.items[i]);
                neighbours += is_neighbour;
            }
        }
        ARRAY_FREE(&near);
    }
    return neighbours;
}

bool claim_closes_ring(const Sim *sim, Area ground, const ProtectedArea *grown) {
    Search search = {sim, ground, grown};
    if (border_area(sim)) {
        Area rim = area_grown(*border_area(sim), 1);
        search.sides[0].ground = (Area){rim.min, {rim.max.x, rim.min.z}};
        search.sides[1].ground = (Area){rim.min, {rim.min.x, rim.max.z}};
        search.sides[2].ground = (Area){{rim.max.x, rim.min.z}, rim.max};
        search.sides[3].ground = (Area){{rim.min.x, rim.max.z}, rim.max};
        search.side_count = COUNT_OF(search.sides);
    }
    AreaList neighbours = joined_to(&search, ground);
    bool closes = false;
    for (size_t i = 0; i < neighbours.count && !closes; i++) {
        if (is_new(&search, neighbours.items[i])) {
            AreaList group = {0};
            ARRAY_PUSH(&group, neighbours.items[i]);
            spread(&search, &group, true);
            closes = spread(&search, &group, false) > 0;
            ARRAY_FREE(&group);
        }
    }
    ARRAY_FREE(&neighbours);
    map_free(&search.seen);
    return closes;
}
