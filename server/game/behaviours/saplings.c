/* A sapling becomes one of its trees, in the generator's shapes, once there is room for it. */
#include "server/access/areas.h"
#include "server/game/blocks/actions.h"
#include "server/sim/timers.h"
#include "server/worldgen/populate.h"

enum { RETRY_SHARE = 8, MIDDLE = CHUNK_EDGE / 2, CROWN_HEIGHT = 2 };

extern const Behaviour sapling_behaviour;

static bool is_sapling(const Block *block, const BlockRules *rules) {
    (void)block;
    return rules->growth.trees.count > 0;
}

static void plant(Change *change, CellEdit edit) {
    int ticks = sim_rules(change->sim, edit.after)->growth.ticks;
    change_set_timer(change, edit.cell, &sapling_behaviour,
                     timer_ticks_about(change->sim, edit.cell, ticks));
}

static bool gives_way(const Sim *sim, BlockId block) {
    const Block *type = sim_block_type(sim, block);
    return (type->replaceable && type->shape != SHAPE_LIQUID) || sim_rules(sim, block)->held_by;
}

/* Another's trunk, or a hillside, round which leaves may grow. Anything else may be a build. */
static bool is_wild(const Sim *sim, BlockId block, BlockId sapling) {
    BlockSet soils = sim_rules(sim, sapling)->stands_on;
    return sim_rules(sim, block)->holds_leaves || (soils && soils[block]);
}

/* Whether nothing is between the cell and the root's column, so that it is in no hut of logs. */
static bool is_open_to_trunk(const Sim *sim, BlockPos cell, BlockPos root) {
    for (; cell.x != root.x || cell.z != root.z;
         cell.x += COMPARE(root.x, cell.x), cell.z += COMPARE(root.z, cell.z)) {
        if (!gives_way(sim, sim_block(sim, cell))) {
            return false;
        }
    }
    return true;
}

/* False if the tree cannot grow for what is there. */
static bool plan_part(Change *change, BlockPos root, BlockPos cell, BlockId part, bool is_wood) {
    const Sim *sim = change->sim;
    if (!block_in_world(cell) || areas_would_intrude(sim, root, cell) ||
        entity_in_the_way(sim, cell, part)) {
        return false;
    }
    BlockId present = sim_block(sim, cell);
    if (!gives_way(sim, present) && !block_same(cell, root)) {
        return !is_wood && is_wild(sim, present, sim_block(sim, root));
    }
    if (is_wood || (present == BLOCK_AIR && is_open_to_trunk(sim, cell, root))) {
        change_set_block(change, cell, part);
    }
    return true;
}

static bool plan_tree(Change *change, BlockPos root, const TreeRules *tree) {
    Canvas canvas = {change->sim->setup->generator,
                     .area = {{0, 0}, {CHUNK_EDGE - 1, CHUNK_EDGE - 1}}, .chunk = chunk_create()};
    Column middle = {MIDDLE, MIDDLE};
    draw_tree(&canvas, tree, middle, root.y, (Dice){next_random(&change->sim->random)});
    Area reach = area_around(middle, FEATURE_REACH);
    bool fits = root.y > 0 && root.y + tree->height.max + CROWN_HEIGHT < CHUNK_HEIGHT;
    for (int y = root.y; y <= root.y + tree->height.max + CROWN_HEIGHT && fits; y++) {
        EACH_BETWEEN (Column, column, reach.min, reach.max) {
            BlockId part = canvas_get(&canvas, column, y);
            BlockPos cell = {root.x + column.x - MIDDLE, y, root.z + column.z - MIDDLE};
            fits = fits &&
                   (part == BLOCK_AIR || plan_part(change, root, cell, part, part == tree->trunk));
        }
    }
    chunk_release(canvas.chunk);
    return fits;
}

static void grow(Change *change, BlockPos cell) {
    Sim *sim = change->sim;
    BlockId sapling = sim_block(sim, cell);
    const Growth *growth = &sim_rules(sim, sapling)->growth;
    if (!growth->trees.count) {
        return;
    }
    if (!has_support(change, cell, sapling) ||
        !plan_tree(change, cell,
                   &growth->trees.items[next_random(&sim->random) % growth->trees.count])) {
        change_free(change);
        change_set_timer(change, cell, &sapling_behaviour,
                         timer_ticks_about(sim, cell, MAX_OF(growth->ticks / RETRY_SHARE, 1)));
    }
}

const Behaviour sapling_behaviour = {"saplings",
                                     is_sapling,
                                     .placed = plant,
                                     .timer = grow,
                                     .restarts_timer = true,
                                     .retry_ticks = 5 * 60 * TICKS_PER_SECOND};
