/* Grass spreads over bare soil under the open sky, once a change has brought the two together. */
#include "server/sim/timers.h"

enum { CELLS_AROUND = 27 };

extern const Behaviour spreading_behaviour;

static bool takes_part(const Block *block, const BlockRules *rules) {
    (void)block;
    return rules->spreads_over || rules->is_overgrown;
}

static bool is_uncovered(const Change *change, BlockPos cell, int height) {
    for (int top = MIN_OF(cell.y + height, CHUNK_HEIGHT - 1); cell.y++ < top;) {
        const Block *cover = sim_block_type(change->sim, change_block(change, cell));
        if (cover->hides || cover->shape == SHAPE_LIQUID) {
            return false;
        }
    }
    return true;
}

/* What may spread over the cell from round it, or air. */
static BlockId spreader_for(const Change *change, BlockPos cell) {
    BlockId soil = change_block(change, cell);
    for (int i = 0; i < CELLS_AROUND && soil != BLOCK_AIR; i++) {
        BlockPos around = block_in_cube(cell, 1, i);
        BlockId near = change_block(change, around);
        if (sim_rules(change->sim, near)->spreads_over == soil && is_uncovered(change, around, 1)) {
            return near;
        }
    }
    return BLOCK_AIR;
}

static void expect_spreading(Change *change, BlockPos soil, BlockId spreader) {
    if (spreader && is_uncovered(change, soil, 1)) {
        change_set_timer(
            change, soil, &spreading_behaviour,
            timer_ticks_about(change->sim, soil, sim_rules(change->sim, spreader)->spread_ticks));
    }
}

static void watch_surface(Change *change, BlockPos cell, BlockPos changed) {
    if (changed.x != cell.x || changed.z != cell.z || changed.y < cell.y ||
        !is_uncovered(change, cell, 1)) {
        return;
    }
    BlockId block = change_block(change, cell), soil = sim_rules(change->sim, block)->spreads_over;
    if (!soil) {
        expect_spreading(change, cell, spreader_for(change, cell));
    }
    for (int i = 0; i < CELLS_AROUND && soil; i++) {
        BlockPos around = block_in_cube(cell, 1, i);
        if (change_block(change, around) == soil) {
            expect_spreading(change, around, block);
        }
    }
}

static void spread(Change *change, BlockPos cell) {
    BlockId spreader = spreader_for(change, cell);
    if (spreader && is_uncovered(change, cell, CHUNK_HEIGHT) &&
        !sim_machine_at(change->sim, cell)) {
        change->cause.origin = BY_NATURE; /* a rollback takes it for the soil that it was */
        change_set_block(change, cell, spreader);
    }
}

const Behaviour spreading_behaviour = {"spreading", takes_part, .neighbour_changed = watch_surface,
                                       .timer = spread};
