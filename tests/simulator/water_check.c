/* Whether a crash has left water that will never move, though it should. It knows only what
 * docs/content.md says of water, and nothing of how that is scheduled. */
#include "server/sim/timers.h"
#include "tests/simulator/simulation.h"

enum { SOLID = -1, DRY = 0, SOURCE = 8, REACH_OF_FLOOD = 14, TOP_Y = GROUND_Y + 4 };

extern const Behaviour liquid_behaviour;

static int strength_at(const Sim *sim, BlockPos cell) {
    const Block *block = space_block(&sim->space, cell);
    if (!block || block->shape != SHAPE_LIQUID) {
        return block && block->replaceable ? DRY : SOLID;
    }
    const char *digit = strpbrk(block->text, "12345678");
    return digit ? *digit - '0' : SOURCE;
}

static bool is_source(const Sim *sim, BlockPos cell) {
    const Block *block = space_block(&sim->space, cell);
    return block && strcmp(block->text, "water") == 0;
}

/* What the cell is fed with: from above, or else from the strongest beside it that cannot fall. */
static int strength_fed(const Sim *sim, BlockPos cell) {
    int fed = MAX_OF(strength_at(sim, block_plus(cell, face_steps[FACE_UP])), DRY), beside = DRY;
    for (Face side = 0; side < FACE_UP; side++) {
        BlockPos next = block_plus(cell, face_steps[side]),
                 below = block_plus(next, face_steps[FACE_DOWN]);
        if (strength_at(sim, below) == SOLID || is_source(sim, below)) {
            beside = MAX_OF(beside, strength_at(sim, next) - 1);
        }
    }
    return fed ? fed : beside;
}

static void check_cell(Simulation *run, BlockPos cell) {
    int strength = strength_at(run->sim, cell);
    if (strength == SOLID || is_source(run->sim, cell)) {
        return;
    }
    run->tally->water_checked += strength > DRY;
    int fed = strength_fed(run->sim, cell);
    run->tally->water_due += strength != fed;
    if (strength != fed && !timer_is_set(run->sim, cell, &liquid_behaviour)) {
        fail("the water at %d %d %d has strength %d and is fed %d, but has no timer", cell.x,
             cell.y, cell.z, strength, fed);
    }
}

void check_water(Simulation *run) {
    for (const BlockPos *middle = yard_middles; middle < yard_middles + YARDS; middle++) {
        for (BlockPos at = {0, 1, 0}; at.y <= TOP_Y; at.y++) {
            for (at.z = -REACH_OF_FLOOD; at.z <= REACH_OF_FLOOD; at.z++) {
                for (at.x = -REACH_OF_FLOOD; at.x <= REACH_OF_FLOOD; at.x++) {
                    check_cell(run, (BlockPos){middle->x + at.x, at.y, middle->z + at.z});
                }
            }
        }
    }
}
