/* Water that flows and drains. Only a change starts a flow, so generated water stays at rest.
 *
 * A source has strength 8. Water keeps its strength while it falls and loses 1 with each step
 * sideways, so it gets at most 7 blocks from a source. It spreads only from where it cannot fall.
 * A cell between two sources, over ground or a source, becomes a source. */
#include "server/access/areas.h"
#include "server/sim/change.h"

enum { STEP_TICKS = 5 };

/* What a cell holds, as far as water is concerned. */
enum {
    DRY = 0,     /* room for water */
    FLOWING = 0, /* plus a strength from 1 to 7 */
    FALLING = 8, /* plus a strength from 1 to 8 */
    SOURCE = 17,
    SOLID = 18,
    SOURCE_STRENGTH = 8,
};

typedef struct {
    const Sim *sim;
    bool flows;
    uint8_t *states;            /* of each block id */
    BlockId blocks[SOURCE + 1]; /* of each state */
} Water;

extern const Feature water_feature;
extern const Behaviour water_behaviour;

static void start(Sim *sim, Database *database) {
    (void)database;
    const BlockTable *blocks = &sim->content->blocks;
    Water *water = sim_state(sim, &water_feature);
    water->sim = sim;
    water->states = memory_alloc(blocks->count);
    ARRAY_EACH (id, blocks) {
        const Block *block = &blocks->items[id];
        water->states[id] = block->replaceable && block->shape != SHAPE_LIQUID ? DRY : SOLID;
    }
    water->flows = true;
    for (int state = 1; state <= SOURCE; state++) {
        char text[40] = "water";
        Error unused;
        if (state == FALLING) {
            continue;
        }
        if (state != SOURCE) {
            text_print(text, sizeof text, "water[flow=%s%d]", state > FALLING ? "falling_" : "",
                       state > FALLING ? state - FALLING : state);
        }
        /* A host who takes these states away has water that stands still. */
        water->flows &= block_table_find_defined(blocks, text, &water->blocks[state], &unused);
        if (water->flows) {
            water->states[water->blocks[state]] = (uint8_t)state;
        }
    }
}

static void free_state(void *state) {
    free(((Water *)state)->states);
}

const Feature water_feature = {sizeof(Water), start, .free = free_state};

static int state_at(const Water *water, BlockPos block) {
    if (!block_in_world(block)) {
        return block.y >= CHUNK_HEIGHT ? DRY : SOLID;
    }
    return water->states[sim_block(water->sim, block)];
}

static int strength_of(int state) {
    return state == SOLID    ? 0
           : state == SOURCE ? SOURCE_STRENGTH
                             : state - (state > FALLING) * FALLING;
}

static bool rests_on_something(const Water *water, BlockPos block) {
    return state_at(water, block_plus(block, face_steps[FACE_DOWN])) >= SOURCE;
}

/* What a cell that is neither solid nor a source should hold, from the cells round it. If it is
 * sheltered, water beyond the border of its area does not count. */
static int settled_state(const Water *water, BlockPos block, bool is_sheltered) {
    int sources = 0, strongest = 0;
    for (Face side = 0; side < FACE_UP; side++) {
        BlockPos beside = block_plus(block, face_steps[side]);
        int state = state_at(water, beside);
        if (is_sheltered && strength_of(state) && areas_would_intrude(water->sim, beside, block)) {
            continue;
        }
        sources += state == SOURCE;
        if (strength_of(state) > strongest && rests_on_something(water, beside)) {
            strongest = strength_of(state);
        }
    }
    if (sources >= 2 && rests_on_something(water, block)) {
        return SOURCE;
    }
    int from_above = strength_of(state_at(water, block_plus(block, face_steps[FACE_UP])));
    /* A fall takes nothing from the sides, or falls side by side would keep each other going. */
    return from_above ? FALLING + from_above : FLOWING + MAX_OF(strongest - 1, 0);
}

static bool is_unsettled(const Water *water, BlockPos block, bool is_sheltered) {
    int state = state_at(water, block);
    return block_in_world(block) && state < SOURCE &&
           settled_state(water, block, is_sheltered) != state;
}

/* Water that stands at an area's border stays out, whoever stirs it. */
static void mark(Change *change, const Water *water, BlockPos cell) {
    if (is_unsettled(water, cell, state_at(water, cell) == DRY)) {
        change_set_timer(change, cell, &water_behaviour, STEP_TICKS);
    }
}

/* It crosses only as a player brings it there, and then if the area lets that player build. */
static void try_borders(Change *change, CellEdit edit) {
    const Water *water = sim_state(change->sim, &water_feature);
    bool rises = strength_of(water->states[edit.after]) > strength_of(water->states[edit.before]);
    for (Face side = 0; side < FACE_UP && rises && change->cause.origin == BY_HAND; side++) {
        BlockPos beside = block_plus(edit.cell, face_steps[side]);
        if (areas_would_intrude(change->sim, edit.cell, beside)) {
            change_set_timer(change, beside, &water_behaviour, STEP_TICKS);
        }
    }
}

static void disturb(Change *change, BlockPos cell, BlockPos changed) {
    const Water *water = sim_state(change->sim, &water_feature);
    bool is_itself = block_same(cell, changed), has_new_ground = changed.y < cell.y;
    int state = state_at(water, cell);
    /* Ground can turn a dry cell into a source. All else starts from water. */
    if (!water->flows || (state == DRY && !has_new_ground)) {
        return;
    }
    mark(change, water, cell);
    if (state == DRY) {
        return;
    }
    if (!is_itself) {
        mark(change, water, changed);
    }
    /* New water may go any way. Water whose ground has changed now spreads, or no longer does. */
    for (Face face = 0; face < (is_itself ? FACE_COUNT : has_new_ground ? FACE_UP : 0); face++) {
        mark(change, water, block_plus(cell, face_steps[face]));
    }
}

static bool is_or_takes_water(const Block *block, const BlockRules *rules) {
    (void)rules;
    return block->replaceable || block_is_named(block, "water");
}

static void flow(Change *change, BlockPos cell) {
    const Water *water = sim_state(change->sim, &water_feature);
    if (water->flows && is_unsettled(water, cell, false) && !sim_machine_at(change->sim, cell)) {
        change_set_block(change, cell, water->blocks[settled_state(water, cell, false)]);
    }
}

const Behaviour water_behaviour = {"water", is_or_takes_water, .placed = try_borders,
                                   .neighbour_changed = disturb, .timer = flow};
