/* Plants and torches come away with what they stand on, when a hand digs that. */
#include "server/game/blocks/actions.h"

static void come_away(Change *change, BlockPos cell, BlockPos changed) {
    if (cause_is_handiwork(change->cause) && changed.y < cell.y &&
        change_block(change, changed) == BLOCK_AIR) {
        plan_digging(change, cell);
    }
}

const Behaviour standing_behaviour = {"standing", .neighbour_changed = come_away};
