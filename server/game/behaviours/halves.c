/* Doors and beds take two cells. What is done to one half is done to the other; but the history has
 * both, so a rollback sets each by itself. */
#include "server/sim/change.h"

static bool has_two_halves(const Block *block, const BlockRules *rules) {
    (void)rules;
    return block->other_side != FACE_COUNT;
}

static void add_other_half(Change *change, CellEdit edit) {
    const Block *half = sim_block_type(change->sim, edit.after);
    if (!cause_is_replay(change->cause) && !edit.is_restating) {
        BlockPos other = block_plus(edit.cell, face_steps[half->other_side]);
        if (change_block(change, other) != half->other_half) {
            change_set_block(change, other, half->other_half);
        }
    }
}

static void take_other_half_along(Change *change, CellEdit edit) {
    const Block *half = sim_block_type(change->sim, edit.before);
    BlockPos other = block_plus(edit.cell, face_steps[half->other_side]);
    if (cause_is_replay(change->cause) || change_block(change, other) != half->other_half) {
        return;
    }
    if (edit.is_restating) {
        change_restate_block(change, other, sim_block_type(change->sim, edit.after)->other_half);
    } else {
        change_set_block(change, other, BLOCK_AIR);
    }
}

/* A regeneration sets a chunk without hooks, and so may cut a bed at its edge. */
static void follow_other_half(Change *change, BlockPos cell, BlockPos changed) {
    const Block *half = sim_block_type(change->sim, change_block(change, cell));
    if (change->cause.origin == BY_COMMAND &&
        !chunk_same(chunk_containing(cell), chunk_containing(changed)) &&
        block_same(changed, block_plus(cell, face_steps[half->other_side])) &&
        change_block(change, changed) != half->other_half) {
        change_set_block(change, cell, BLOCK_AIR);
    }
}

const Behaviour halves_behaviour = {"halves", has_two_halves, .placed = add_other_half,
                                    .removed = take_other_half_along,
                                    .neighbour_changed = follow_other_half};
