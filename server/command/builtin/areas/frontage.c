/* Finds the areas whose last path a claim would take. A path is PATH_WIDTH wide, comes from afar or
 * from the spawn, and crosses no player's area but those of the same owner. So it does not matter
 * who owns a ring, or how many share it. */
#include "server/access/border.h"
#include "server/access/spawn.h"
#include "server/command/builtin/areas/claims.h"

enum { AFAR = 128 }; /* blocks from the claim */

/* A column stands for the square of PATH_WIDTH whose north-west corner it is. */
typedef struct {
    Area land;
    uint8_t *columns;
    ARRAY(Column) to_visit;
} Paths;

enum { FREE, BARRED, REACHED };

/* NULL outside the land. */
static uint8_t *column_of(const Paths *paths, Column at) {
    Area land = paths->land;
    return area_holds(land, at)
               ? &paths->columns[(at.z - land.min.z) * (land.max.x - land.min.x + 1) + at.x -
                                 land.min.x]
               : NULL;
}

static Area squares_on(Area ground) {
    return (Area){{ground.min.x - PATH_WIDTH + 1, ground.min.z - PATH_WIDTH + 1}, ground.max};
}

static void reach(Paths *paths, Column at) {
    uint8_t *column = column_of(paths, at);
    if (column && *column == FREE) {
        *column = REACHED;
        ARRAY_PUSH(&paths->to_visit, at);
    }
}

static Paths find_paths(const Sim *sim, Area land, const AreaList *areas) {
    size_t count = (size_t)(land.max.x - land.min.x + 1) * (size_t)(land.max.z - land.min.z + 1);
    Paths paths = {land, memory_zeroed(count, 1)};
    ARRAY_EACH (i, areas) {
        Area barred = area_shared(squares_on(areas->items[i]->ground), land);
        EACH_BETWEEN (Column, at, barred.min, barred.max) {
            *column_of(&paths, at) = BARRED;
        }
    }
    const Area *border = border_area(sim);
    EACH_BETWEEN (Column, at, land.min, land.max) {
        Column corner = {at.x + PATH_WIDTH - 1, at.z + PATH_WIDTH - 1};
        if (border && !(area_holds(*border, at) && area_holds(*border, corner))) {
            *column_of(&paths, at) = BARRED;
        } else if (!area_holds(area_grown(land, -1), at)) {
            reach(&paths, at);
        }
    }
    reach(&paths, spawn_column(sim));
    while (paths.to_visit.count) {
        Column at = paths.to_visit.items[--paths.to_visit.count];
        for (Face side = 0; side < FACE_UP; side++) {
            reach(&paths, column_moved(at, side, 1));
        }
    }
    ARRAY_FREE(&paths.to_visit);
    return paths;
}

/* Along a side; a corner is not enough. What lies outside the land is taken to have a path. */
static bool has_frontage(const Paths *paths, Area ground) {
    Area on = squares_on(ground);
    const Area sides[] = {{{on.min.x, on.min.z - 1}, {on.max.x, on.min.z - 1}},
                          {{on.min.x, on.max.z + 1}, {on.max.x, on.max.z + 1}},
                          {{on.min.x - 1, on.min.z}, {on.min.x - 1, on.max.z}},
                          {{on.max.x + 1, on.min.z}, {on.max.x + 1, on.max.z}}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        EACH_BETWEEN (Column, at, sides[i].min, sides[i].max) {
            const uint8_t *column = column_of(paths, at);
            if (!column || *column == REACHED) {
                return true;
            }
        }
    }
    return false;
}

static bool share_a_side(Area a, Area b) {
    return areas_overlap((Area){{a.min.x - 1, a.min.z}, {a.max.x + 1, a.max.z}}, b) ||
           areas_overlap((Area){{a.min.x, a.min.z - 1}, {a.max.x, a.max.z + 1}}, b);
}

/* The set of those among the areas to which a path leads. */
static Map find_reached(const Sim *sim, Area land, const AreaList *areas) {
    Paths paths = find_paths(sim, land, areas);
    AreaList inner = {0}, reached = {0};
    ARRAY_EACH (i, areas) {
        AreaList *list = has_frontage(&paths, areas->items[i]->ground) ? &reached : &inner;
        ARRAY_PUSH(list, areas->items[i]);
    }
    Map set = {0};
    for (size_t at = 0; at < reached.count; at++) {
        ProtectedArea *outer = reached.items[at];
        map_put(&set, (uintptr_t)outer, outer);
        for (size_t i = inner.count; i-- > 0;) {
            if (inner.items[i]->owner == outer->owner &&
                share_a_side(outer->ground, inner.items[i]->ground)) {
                ARRAY_PUSH(&reached, inner.items[i]);
                ARRAY_SWAP_REMOVE(&inner, i);
            }
        }
    }
    ARRAY_FREE(&inner);
    ARRAY_FREE(&reached);
    free(paths.columns);
    return set;
}

AreaList claim_cuts_off(const Sim *sim, ProtectedArea *claimed, const ProtectedArea *grown) {
    Area land = area_grown(claimed->ground, AFAR);
    Column spawn = spawn_column(sim);
    AreaList areas = {0};
    ARRAY_EACH (i, areas_all(sim)) {
        ProtectedArea *area = areas_all(sim)->items[i];
        if (claim_bars_paths(area, spawn) && areas_overlap(squares_on(area->ground), land)) {
            ARRAY_PUSH(&areas, area);
        }
    }
    Map before = find_reached(sim, land, &areas);
    ARRAY_REMOVE(&areas, grown);
    ARRAY_PUSH(&areas, claimed);
    Map after = find_reached(sim, land, &areas);
    for (size_t i = areas.count; i-- > 0;) {
        if (!map_get(&before, (uintptr_t)areas.items[i]) ||
            map_get(&after, (uintptr_t)areas.items[i])) {
            ARRAY_SWAP_REMOVE(&areas, i);
        }
    }
    map_free(&before);
    map_free(&after);
    return areas;
}
