/* Liquids that flow and drain. Only a change starts a flow, so generated water stays at rest.
 *
 * A liquid keeps its strength while it falls and loses 1 with each step sideways, so it gets no
 * further from a source than its reach. It spreads only from where it cannot fall. If it renews, a
 * cell between two sources, over ground or a source, becomes a source. To each liquid, any other is
 * solid. */
#include "server/access/areas.h"
#include "server/sim/change.h"

extern const Behaviour liquid_behaviour;

/* What a cell is to become, and which liquid makes it so; NULL if it stays. */
typedef struct {
    const Liquid *liquid;
    BlockId block;
} Outcome;

static Wetness wetness_at(const Sim *sim, BlockPos cell) {
    if (!block_in_world(cell)) {
        return (Wetness){NULL, cell.y >= CHUNK_HEIGHT ? LEVEL_DRY : LEVEL_SOLID};
    }
    return liquid_of(&sim->content->liquids, sim_block(sim, cell));
}

static int level_at(const Sim *sim, const Liquid *liquid, BlockPos cell) {
    Wetness wetness = wetness_at(sim, cell);
    return wetness.liquid && wetness.liquid != liquid ? LEVEL_SOLID : wetness.level;
}

static int strength_of(const Liquid *liquid, int level) {
    return level == LEVEL_SOLID    ? 0
           : level == LEVEL_SOURCE ? liquid->reach + 1
                                   : level - (level > LEVEL_FALLING) * LEVEL_FALLING;
}

static bool rests_on_something(const Sim *sim, const Liquid *liquid, BlockPos cell) {
    return level_at(sim, liquid, block_plus(cell, face_steps[FACE_DOWN])) >= LEVEL_SOURCE;
}

/* How much of the liquid a cell that is neither solid nor a source should hold, from the cells
 * round it. If it is sheltered, what is beyond the border of its area does not count. */
static int settled_level(const Sim *sim, const Liquid *liquid, BlockPos cell, bool is_sheltered) {
    int sources = 0, strongest = 0;
    for (Face side = 0; side < FACE_UP; side++) {
        BlockPos beside = block_plus(cell, face_steps[side]);
        int level = level_at(sim, liquid, beside), strength = strength_of(liquid, level);
        if (is_sheltered && strength && areas_would_intrude(sim, beside, cell)) {
            continue;
        }
        sources += level == LEVEL_SOURCE;
        if (strength > strongest && rests_on_something(sim, liquid, beside)) {
            strongest = strength;
        }
    }
    if (liquid->renews && sources >= 2 && rests_on_something(sim, liquid, cell)) {
        return LEVEL_SOURCE;
    }
    int above = strength_of(liquid, level_at(sim, liquid, block_plus(cell, face_steps[FACE_UP])));
    /* A fall takes nothing from the sides, or falls side by side would keep each other going. */
    return above ? LEVEL_FALLING + above : LEVEL_FLOWING + MAX_OF(strongest - 1, 0);
}

/* Of the liquids that could enter it, the one that would fill it most. */
static Outcome wetting(const Sim *sim, BlockPos cell, bool is_sheltered) {
    Outcome best = {0};
    const Liquid *tried = NULL;
    for (int face = 0, most = LEVEL_DRY; face <= FACE_UP; face++) {
        const Liquid *liquid = wetness_at(sim, block_plus(cell, face_steps[face])).liquid;
        if (!liquid || liquid == tried) {
            continue;
        }
        tried = liquid;
        int level = settled_level(sim, liquid, cell, is_sheltered);
        if (level > most) {
            most = level;
            best = (Outcome){liquid, liquid->blocks[level]};
        }
    }
    return best;
}

/* Air if it meets nothing. What stands at an area's border does nothing within. */
static BlockId hardening(const Sim *sim, Wetness own, BlockPos cell) {
    ARRAY_EACH (i, &own.liquid->meetings) {
        const LiquidMeeting *meeting = &own.liquid->meetings.items[i];
        BlockId block = own.level == LEVEL_SOURCE ? meeting->of_source : meeting->of_flowing;
        for (Face face = 0; block && face < FACE_COUNT; face++) {
            BlockPos beside = block_plus(cell, face_steps[face]);
            if (block_in_world(beside) &&
                sim_block_type(sim, sim_block(sim, beside))->family == meeting->other &&
                !areas_would_intrude(sim, beside, cell)) {
                return block;
            }
        }
    }
    return BLOCK_AIR;
}

static Outcome outcome_at(const Sim *sim, BlockPos cell, bool is_sheltered) {
    Wetness own = wetness_at(sim, cell);
    if (!block_in_world(cell) || own.level == LEVEL_SOLID) {
        return (Outcome){0};
    }
    if (!own.liquid) {
        return wetting(sim, cell, is_sheltered);
    }
    BlockId hardened = hardening(sim, own, cell);
    if (hardened) {
        return (Outcome){own.liquid, hardened};
    }
    int level = own.level == LEVEL_SOURCE ? own.level : settled_level(sim, own.liquid, cell, false);
    return level == own.level ? (Outcome){0} : (Outcome){own.liquid, own.liquid->blocks[level]};
}

/* What stands at an area's border stays out, whoever stirs it. What hardens does so at once. */
static void mark(Change *change, BlockPos cell) {
    Outcome outcome = outcome_at(change->sim, cell, true);
    if (outcome.liquid) {
        bool hardens =
            liquid_of(&change->sim->content->liquids, outcome.block).level == LEVEL_SOLID;
        change_set_timer(change, cell, &liquid_behaviour, hardens ? 1 : outcome.liquid->ticks);
    }
}

/* It crosses only as a player brings it there, and then if the area lets that player build. */
static void try_borders(Change *change, CellEdit edit) {
    const Liquids *liquids = &change->sim->content->liquids;
    Wetness before = liquid_of(liquids, edit.before), after = liquid_of(liquids, edit.after);
    bool rises = after.liquid &&
                 (before.liquid != after.liquid ||
                  strength_of(after.liquid, after.level) > strength_of(after.liquid, before.level));
    for (Face side = 0; side < FACE_UP && rises && change->cause.origin == BY_HAND; side++) {
        BlockPos beside = block_plus(edit.cell, face_steps[side]);
        if (areas_would_intrude(change->sim, edit.cell, beside)) {
            change_set_timer(change, beside, &liquid_behaviour, after.liquid->ticks);
        }
    }
}

static void disturb(Change *change, BlockPos cell, BlockPos changed) {
    bool is_itself = block_same(cell, changed), has_new_ground = changed.y < cell.y;
    bool is_dry = wetness_at(change->sim, cell).level == LEVEL_DRY;
    /* Ground can turn a dry cell into a source. All else starts from a liquid. */
    if (is_dry && !has_new_ground) {
        return;
    }
    mark(change, cell);
    if (is_dry) {
        return;
    }
    if (!is_itself) {
        mark(change, changed);
    }
    /* What is new may go any way. What has new ground now spreads, or no longer does. */
    for (Face face = 0; face < (is_itself ? FACE_COUNT : has_new_ground ? FACE_UP : 0); face++) {
        mark(change, block_plus(cell, face_steps[face]));
    }
}

static bool is_or_takes_liquid(const Block *block, const BlockRules *rules) {
    (void)rules;
    return block->replaceable || block->shape == SHAPE_LIQUID;
}

static void flow(Change *change, BlockPos cell) {
    Outcome outcome = outcome_at(change->sim, cell, false);
    if (outcome.liquid && !sim_machine_at(change->sim, cell)) {
        change->cause.through = outcome.liquid->name;
        change_set_block(change, cell, outcome.block);
    }
}

/* Worlds hold the timers of every liquid under this name. */
const Behaviour liquid_behaviour = {"water", is_or_takes_liquid, .placed = try_borders,
                                    .neighbour_changed = disturb, .timer = flow};
