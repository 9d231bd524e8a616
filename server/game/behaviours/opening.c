/* Using a block that has the state "open" opens or shuts it. */
#include "server/sim/change.h"

static bool opens(const Block *block, const BlockRules *rules) {
    (void)rules;
    return block_has_state(block, "open", NULL);
}

static void open_or_shut(Change *change, BlockPos cell) {
    BlockId present = change_block(change, cell);
    BlockId toggled = change->sim->content->blocks.items[present].toggled;
    if (toggled != present) {
        change_restate_block(change, cell, toggled);
    }
}

const Behaviour opening_behaviour = {"open", opens, .used = open_or_shut};
