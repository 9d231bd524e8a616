/* Doors stand two cells high. What a hand does to one half, it does to the other. */
#include "server/sim/change.h"

static const Block *block_of(const Change *change, BlockId id) {
    return &change->sim->content->blocks.items[id];
}

static void add_upper_half(Change *change, CellEdit edit) {
    const Block *half = block_of(change, edit.after);
    if (cause_is_handiwork(change->cause) && !edit.is_restating && half->other_side == FACE_UP) {
        change_set_block(change, block_plus(edit.cell, face_steps[FACE_UP]), half->other_half);
    }
}

static void take_other_half_along(Change *change, CellEdit edit) {
    const Block *half = block_of(change, edit.before);
    if (!cause_is_handiwork(change->cause) || half->other_side == FACE_COUNT) {
        return;
    }
    BlockPos other = block_plus(edit.cell, face_steps[half->other_side]);
    if (change_block(change, other) != half->other_half) {
        return;
    }
    if (edit.is_restating) {
        change_restate_block(change, other, block_of(change, edit.after)->other_half);
    } else {
        change_set_block(change, other, BLOCK_AIR);
    }
}

const Behaviour doors_behaviour = {"doors", .placed = add_upper_half,
                                   .removed = take_other_half_along};
