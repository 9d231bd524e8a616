/* Leaves decay once the last trunk near them is gone. Only a trunk's going starts that. */
#include "server/game/blocks/actions.h"
#include "server/sim/timers.h"

/* No tree of the generator has leaves further from its wood. */
enum { REACH_OF_TRUNK = 3, EDGE = 2 * REACH_OF_TRUNK + 1, CELLS_IN_REACH = EDGE * EDGE * EDGE };
enum { NOTICE_TICKS = 30, DECAY_TICKS = 240 };

extern const Behaviour trunk_behaviour, decay_behaviour, hedge_behaviour;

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
        BlockPos cell = block_in_cube(trunk, REACH_OF_TRUNK, i);
        if (sim_rules(change->sim, change_block(change, cell))->held_by) {
            change_set_timer(change, cell, &decay_behaviour,
                             timer_ticks_about(change->sim, cell, DECAY_TICKS));
        }
    }
}

/* By any wood but that at `except`. */
static bool is_held(const Change *change, BlockPos cell, BlockSet held_by, BlockPos except) {
    for (int i = 0; i < CELLS_IN_REACH; i++) {
        BlockPos near = block_in_cube(cell, REACH_OF_TRUNK, i);
        if (held_by[change_block(change, near)] && !block_same(near, except)) {
            return true;
        }
    }
    return false;
}

/* Leaves that lasted without a trunk are no tree's, such as a hedge from before `placed_as`. A log
 * that a hand puts beside them must not take them along when it goes. */
static void spare_hedges(Change *change, CellEdit edit) {
    const Sim *sim = change->sim;
    for (int i = 0; i < CELLS_IN_REACH && !edit.is_restating && cause_is_handiwork(change->cause);
         i++) {
        BlockPos cell = block_in_cube(edit.cell, REACH_OF_TRUNK, i);
        const BlockRules *rules = sim_rules(sim, change_block(change, cell));
        if (rules->held_by && rules->placed_as &&
            !is_held(change, cell, rules->held_by, edit.cell) &&
            !timer_is_set(sim, cell, &decay_behaviour)) {
            change_set_timer(change, cell, &hedge_behaviour, 1);
        }
    }
}

const Behaviour trunk_behaviour = {"felling", holds_leaves, .placed = spare_hedges,
                                   .removed = note_felling, .timer = loosen_leaves};

static bool decays(const Block *block, const BlockRules *rules) {
    (void)block;
    return rules->held_by != NULL;
}

static void decay(Change *change, BlockPos cell) {
    BlockSet held_by = sim_rules(change->sim, change_block(change, cell))->held_by;
    if (held_by && !is_held(change, cell, held_by, cell) && !sim_machine_at(change->sim, cell)) {
        plan_digging(change, cell);
    }
}

const Behaviour decay_behaviour = {"decay", decays, .timer = decay};

static void make_lasting(Change *change, BlockPos cell) {
    BlockId lasting = sim_rules(change->sim, change_block(change, cell))->placed_as;
    if (lasting && !sim_machine_at(change->sim, cell)) {
        change->cause.origin = BY_NATURE;
        change_restate_block(change, cell, lasting);
    }
}

const Behaviour hedge_behaviour = {"hedges", decays, .timer = make_lasting};
