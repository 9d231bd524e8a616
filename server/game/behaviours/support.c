/* What stands or hangs comes away with its floor or wall, and drops. A command may set it before
 * its support, so that a script can build in any order. */
#include "server/access/areas.h"
#include "server/game/blocks/actions.h"

static bool needs_support(const Block *block, const BlockRules *rules) {
    (void)block;
    return rules->support != FACE_COUNT;
}

static void drop_if_loose(Change *change, BlockPos cell) {
    if (!has_support(change, cell, change_block(change, cell))) {
        plan_digging(change, cell);
    }
}

static void watch_support(Change *change, BlockPos cell, BlockPos changed) {
    Face side = sim_rules(change->sim, change_block(change, cell))->support;
    /* In an area it may have hung so before the rollback, and an undo keeps no record. */
    if (change->cause.origin == BY_UNDO && area_at(change->sim, cell)) {
        return;
    }
    if (block_same(changed, block_plus(cell, face_steps[side])) ||
        (block_same(changed, cell) && change->cause.origin == BY_ROLLBACK)) {
        drop_if_loose(change, cell);
    }
}

const Behaviour support_behaviour = {"support", needs_support, .neighbour_changed = watch_support,
                                     .timer = drop_if_loose};
