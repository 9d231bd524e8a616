/* Fences, walls and panes reach out to each other, to gates and to whole blocks. */
#include "server/sim/change.h"

static bool joins(const Block *block, const BlockRules *rules) {
    (void)block;
    return rules->joins;
}

/* A gate that faces north stands in a line from west to east. */
static bool meets(const Sim *sim, BlockId other, Face side) {
    const Block *block = sim_block_type(sim, other);
    const BlockRules *rules = sim_rules(sim, other);
    return rules->is_gate
               ? block->facing >= FACE_UP || block->facing % 2 != side % 2
               : rules->joins || (block->shape == SHAPE_CUBE && block->collides && !rules->held_by);
}

static void join(Change *change, BlockPos cell) {
    const Sim *sim = change->sim;
    BlockId present = sim_block(sim, cell);
    if (!sim_rules(sim, present)->joins || sim_machine_at(sim, cell)) {
        return;
    }
    unsigned sides = 0;
    for (Face side = 0; side < FACE_UP; side++) {
        sides |=
            (unsigned)meets(sim, change_block(change, block_plus(cell, face_steps[side])), side)
            << side;
    }
    BlockId joined = sim_rules(sim, sim_block_type(sim, present)->family)->joined[sides];
    if (joined && sides != sim_rules(sim, present)->sides) {
        change_restate_block(change, cell, joined);
    }
}

static void watch_sides(Change *change, BlockPos cell, BlockPos changed) {
    if (changed.y == cell.y) {
        join(change, cell);
    }
}

const Behaviour joining_behaviour = {"joining", joins, .neighbour_changed = watch_sides,
                                     .timer = join};
