/* Leaves decay once the last trunk near them is gone. Only a trunk's going starts that. */
#include "server/game/blocks/actions.h"
#include "server/sim/timers.h"

/* No tree of the generator has leaves further from its wood. */
enum { REACH_OF_TRUNK = 3, EDGE = 2 * REACH_OF_TRUNK + 1, CELLS_IN_REACH = EDGE * EDGE * EDGE };
enum { NOTICE_TICKS = 30, DECAY_TICKS = 240 };

extern const Behaviour trunk_behaviour, decay_behaviour;

static BlockPos cell_near(BlockPos centre, int index) {
    return block_plus(centre, (BlockPos){index % EDGE - REACH_OF_TRUNK,
                                         index / (EDGE * EDGE) - REACH_OF_TRUNK,
                                         index / EDGE % EDGE - REACH_OF_TRUNK});
}

static bool holds_leaves(const Block *block, const BlockRules *rules) {
    (void)block;
    return rules->holds_leaves;
}

static void note_felling(Change *change, CellEdit edit) {
    if (!edit.is_restating) {
        change_set_timer(change, edit.cell, &trunk_behaviour,
                         timer_ticks_about(change->sim, edit.cell, NOTICE_TICKS));
    }
}

static void loosen_leaves(Change *change, BlockPos trunk) {
    for (int i = 0; i < CELLS_IN_REACH; i++) {
        BlockPos cell = cell_near(trunk, i);
        if (sim_rules(change->sim, change_block(change, cell))->held_by) {
            change_set_timer(change, cell, &decay_behaviour,
                             timer_ticks_about(change->sim, cell, DECAY_TICKS));
        }
    }
}

const Behaviour trunk_behaviour = {"felling", holds_leaves, .removed = note_felling,
                                   .timer = loosen_leaves};

static bool decays(const Block *block, const BlockRules *rules) {
    (void)block;
    return rules->held_by != NULL;
}

static void decay(Change *change, BlockPos cell) {
    BlockSet held_by = sim_rules(change->sim, change_block(change, cell))->held_by;
    bool is_loose = held_by && !sim_machine_at(change->sim, cell);
    for (int i = 0; i < CELLS_IN_REACH && is_loose; i++) {
        is_loose = !held_by[change_block(change, cell_near(cell, i))];
    }
    if (is_loose) {
        plan_digging(change, cell);
    }
}

const Behaviour decay_behaviour = {"decay", decays, .timer = decay};
