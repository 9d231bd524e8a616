#include "server/game/players/ways_out.h"

#include "server/access/areas.h"

/* A search that has been to that many cells gives up. */
enum { VISITS_MAX = 20000 };

static bool is_solid(const WayOut *search, BlockPos cell) {
    const Block *block = space_block(search->space, cell);
    return !block || block->collides;
}

static bool holds_up(const WayOut *search, BlockPos cell) {
    const Block *block = space_block(search->space, cell);
    return block && (block->climbable || block->shape == SHAPE_LIQUID);
}

static BlockPos raised(BlockPos cell, int height) {
    return (BlockPos){cell.x, cell.y + height, cell.z};
}

static bool can_pass(const WayOut *search, BlockPos cell) {
    if (!is_solid(search, cell)) {
        return true;
    }
    const ProtectedArea *area = search->digger ? area_at(search->sim, cell) : NULL;
    return search->digger && cell.y > 0 &&
           (!area || area_allows(area, search->digger, RIGHT_BUILD));
}

/* From a slab, a jump falls short of the next level. */
static bool can_jump(const WayOut *search, BlockPos feet) {
    const Block *floor = space_block(search->space, raised(feet, -1));
    return can_pass(search, raised(feet, 2)) &&
           !(floor && floor->collides && floor->outline.max[AXIS_Y] < 16);
}

static void step_to(WayOut *search, BlockPos feet) {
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

bool way_out_find(WayOut *search, Vector feet) {
    BlockPos start = cell_containing(feet);
    step_to(search, raised(start, is_solid(search, start))); /* on a slab, say */
    while (search->to_visit.count) {
        BlockPos at = search->to_visit.items[--search->to_visit.count];
        if (!area_holds(search->ground, (Column){at.x, at.z}) ||
            (search->is_out && search->is_out(search->context, at))) {
            return true;
        }
        bool can_rise = can_jump(search, at);
        for (Face face = 0;
             face < FACE_COUNT && search->seen.count < VISITS_MAX + search->more_visits; face++) {
            BlockPos next = block_plus(at, face_steps[face]);
            if (next.y == at.y && can_rise) {
                step_to(search, raised(next, 1));
            }
            if (next.y == at.y || holds_up(search, at)) {
                step_to(search, next);
            }
        }
    }
    return false;
}

void way_out_free(WayOut *search) {
    map_free(&search->seen);
    ARRAY_FREE(&search->to_visit);
}

bool way_out_exists(const Sim *sim, Vector feet, Area ground, const Account *digger) {
    WayOut search = {&sim->space, ground, digger, sim};
    bool exists = way_out_find(&search, feet);
    way_out_free(&search);
    return exists;
}
