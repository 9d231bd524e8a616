#include "server/game/players/arrival.h"

#include "server/game/players/movement.h"

/* A search that has been to that many cells gives up. */
enum { MARGIN = 16, VISITS_MAX = 20000 };

typedef struct {
    const Sim *sim;
    const Account *account;
    Map seen;
    ARRAY(BlockPos) to_visit;
} Search;

static Column column_under(BlockPos cell) {
    return (Column){cell.x, cell.z};
}

static const ProtectedArea *area_at_cell(const Sim *sim, BlockPos cell) {
    return area_overlapping(sim, area_around(column_under(cell), 0), NULL);
}

bool arrival_is_welcome(const Sim *sim, const Account *account, const Account *host, Vector feet) {
    const ProtectedArea *area = area_at_cell(sim, cell_containing(feet));
    return area ? !area->owner || area_lets_in(area, account) || (host && area_lets_in(area, host))
                : !areas_have_damage(sim) || account_is_staff(account);
}

/* All of an area of a player's size counts, since its wall may stand on its border. */
Area arrival_surroundings(const Sim *sim, const Account *account, Vector feet) {
    BlockPos cell = cell_containing(feet);
    const ProtectedArea *area = area_at_cell(sim, cell);
    Area ground = area_around(column_under(cell), 0);
    if (area && !area_lets_in(area, account)) {
        ground = area_shared(area->ground, area_grown(ground, PLAYERS_AREA_EDGE_MAX));
    }
    return area_shared(area_grown(ground, MARGIN), area_around((Column){0, 0}, WORLD_EDGE - 1));
}

static bool is_solid(const Search *search, BlockPos cell) {
    const Block *block = space_block(&search->sim->space, cell);
    return !block || block->collides;
}

static bool holds_up(const Search *search, BlockPos cell) {
    const Block *block = space_block(&search->sim->space, cell);
    return block && (block->climbable || block->shape == SHAPE_LIQUID);
}

static BlockPos raised(BlockPos cell, int height) {
    return (BlockPos){cell.x, cell.y + height, cell.z};
}

static bool can_pass(const Search *search, BlockPos cell) {
    if (!is_solid(search, cell)) {
        return true;
    }
    const ProtectedArea *area = area_at_cell(search->sim, cell);
    return cell.y > 0 && (!area || area_lets_in(area, search->account));
}

static void step_to(Search *search, BlockPos feet) {
    if (!can_pass(search, feet) || !can_pass(search, raised(feet, 1))) {
        return;
    }
    while (!is_solid(search, raised(feet, -1)) && !holds_up(search, feet)) {
        feet.y--;
    }
    uint64_t key =
        (uint64_t)(uint16_t)feet.x << 32 | (uint64_t)(uint16_t)feet.z << 16 | (uint16_t)feet.y;
    if (!map_put(&search->seen, key, search)) {
        ARRAY_PUSH(&search->to_visit, feet);
    }
}

bool arrival_has_way_out(const Sim *sim, const Account *account, Vector feet) {
    const ProtectedArea *area = area_at_cell(sim, cell_containing(feet));
    if (area && area->owner == account->id) {
        return true;
    }
    Area inside = area_grown(arrival_surroundings(sim, account, feet), -1);
    Search search = {sim, account};
    BlockPos start = cell_containing(landing_place(sim, account, feet));
    step_to(&search, raised(start, is_solid(&search, start))); /* on a slab, say */
    bool is_out = false;
    while (search.to_visit.count && search.seen.count < VISITS_MAX && !is_out) {
        BlockPos at = search.to_visit.items[--search.to_visit.count];
        is_out = !area_holds(inside, column_under(at));
        bool can_rise = can_pass(&search, raised(at, 2));
        for (Face face = 0; face < FACE_COUNT; face++) {
            BlockPos next = block_plus(at, face_steps[face]);
            if (next.y == at.y && can_rise) {
                step_to(&search, raised(next, 1));
            }
            if (next.y == at.y || holds_up(&search, at)) {
                step_to(&search, next);
            }
        }
    }
    map_free(&search.seen);
    ARRAY_FREE(&search.to_visit);
    return is_out;
}
