#include "tests/unit/blocks/land.h"

int count_blocks(const Rig *rig, BlockPos low, BlockPos high, const char *name) {
    int count = 0;
    for (BlockPos at = low; at.y <= high.y; at.y++) {
        for (at.z = low.z; at.z <= high.z; at.z++) {
            for (at.x = low.x; at.x <= high.x; at.x++) {
                count += block_is_named(space_block(&rig->sim->space, at), name);
            }
        }
    }
    return count;
}

void let_time_pass(Rig *rig, int ticks) {
    rig_do(rig, "tick %d", ticks);
    rig_ticks(rig, 1);
}
