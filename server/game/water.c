#include "server/game/water.h"

#include "server/game/block_changes.h"
#include "server/game/ticking.h"

/* What a cell holds, as far as water is concerned. */
enum {
    DRY = 0,     /* room for water */
    FLOWING = 0, /* plus a strength from 1 to 7 */
    FALLING = 8, /* plus a strength from 1 to 8 */
    SOURCE = 17,
    SOLID = 18,
    SOURCE_STRENGTH = 8,
};

void water_init(Game *game) {
    const BlockTable *blocks = &game->content->blocks;
    Water *water = &game->water;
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

void water_free(Game *game) {
    free(game->water.states);
}

static int state_at(const Game *game, BlockPos block) {
    if (!block_in_world(block)) {
        return block.y >= CHUNK_HEIGHT ? DRY : SOLID;
    }
    return game->water.states[game_block(game, block)];
}

static int strength_of(int state) {
    return state == SOLID    ? 0
           : state == SOURCE ? SOURCE_STRENGTH
                             : state - (state > FALLING) * FALLING;
}

static bool rests_on_something(const Game *game, BlockPos block) {
    return state_at(game, block_plus(block, face_steps[FACE_DOWN])) >= SOURCE;
}

/* What a cell that is neither solid nor a source should hold, from the cells round it. */
static int settled_state(const Game *game, BlockPos block) {
    int sources = 0, strongest = 0;
    for (Face side = 0; side < FACE_UP; side++) {
        BlockPos beside = block_plus(block, face_steps[side]);
        int state = state_at(game, beside);
        sources += state == SOURCE;
        if (strength_of(state) > strongest && rests_on_something(game, beside)) {
            strongest = strength_of(state);
        }
    }
    if (sources >= 2 && rests_on_something(game, block)) {
        return SOURCE;
    }
    int from_above = strength_of(state_at(game, block_plus(block, face_steps[FACE_UP])));
    /* A fall takes nothing from the sides, or falls side by side would keep each other going. */
    return from_above ? FALLING + from_above : FLOWING + MAX_OF(strongest - 1, 0);
}

static bool is_unsettled(const Game *game, BlockPos block) {
    int state = state_at(game, block);
    return block_in_world(block) && state < SOURCE && settled_state(game, block) != state;
}

void water_resume(Game *game, TickingChunk *chunk) {
    if (!chunk->flowing.list &&
        chunk_attachment(world_chunk(game->world, chunk->position), "water marks").size) {
        chunk->flow_tick = game->tick + WATER_STEP_TICKS;
        list_append(&game->water.flowing, &chunk->flowing);
    }
}

static void mark(Game *game, BlockPos block, Urgency urgency) {
    if (is_unsettled(game, block)) {
        world_mark_unsettled(game->world, block, urgency);
        TickingChunk *chunk = ticking_chunk(game, chunk_containing(block));
        if (chunk) {
            water_resume(game, chunk);
        }
    }
}

void water_disturb(Game *game, BlockPos block, Urgency urgency) {
    if (!game->water.flows) {
        return;
    }
    mark(game, block, urgency);
    mark(game, block_plus(block, face_steps[FACE_DOWN]), urgency);
    BlockPos above = block_plus(block, face_steps[FACE_UP]);
    bool bears_water = strength_of(state_at(game, above)) > 0;
    mark(game, above, urgency);
    for (Face side = 0; side < FACE_UP; side++) {
        mark(game, block_plus(block, face_steps[side]), urgency);
        if (bears_water) { /* which now spreads, or no longer does */
            mark(game, block_plus(above, face_steps[side]), urgency);
        }
    }
}

/* Returns how many cells it looked at. All are judged before any changes, so that water moves one
 * block a step in every direction. */
static size_t flow_in(Game *game, ChunkPos position, size_t most) {
    uint16_t cells[WATER_CELLS_PER_TICK];
    int states[WATER_CELLS_PER_TICK];
    size_t count = world_take_unsettled(game->world, position, cells, most);
    for (size_t i = 0; i < count; i++) {
        BlockPos block = block_of_cell(position, cells[i]);
        bool changes = is_unsettled(game, block) && !game_machine_at(game, block);
        states[i] = changes ? settled_state(game, block) : SOLID;
    }
    for (size_t i = 0; i < count; i++) {
        if (states[i] != SOLID) {
            game_let_block_become(game, block_of_cell(position, cells[i]),
                                  game->water.blocks[states[i]]);
        }
    }
    return count;
}

void water_tick(Game *game) {
    List *flowing = &game->water.flowing;
    for (size_t left = WATER_CELLS_PER_TICK; left > 0 && flowing->first && game->water.flows;) {
        TickingChunk *chunk = LIST_OWNER(flowing->first, TickingChunk, flowing);
        if (chunk->flow_tick > game->tick) {
            break;
        }
        list_remove(&chunk->flowing);
        left -= flow_in(game, chunk->position, left);
        water_resume(game, chunk);
    }
}
