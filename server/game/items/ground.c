#include "server/game/items/ground.h"

#include "server/game/items/item_data.h"
#include "server/sim/change.h"

static const Chunk *chunk_of(const Sim *sim, BlockPos block) {
    return world_chunk(sim->world, chunk_containing(block));
}

bool ground_has_room(const Sim *sim, BlockPos block) {
    return chunk_of(sim, block)->drops.count < PLAYERS_PILES_MAX &&
           !world_is_set_aside(sim->world, chunk_containing(block));
}

/* A pile stays beside a block that leaves room in its cell, as a door does, unless it can lie on
 * top of it. Rising further would carry it up through the wall above, out of reach. */
int ground_resting_cell(const BlockTable *table, const Chunk *chunk, int cell) {
    const Block *blocks = table->items;
    while (cell + CHUNK_COLUMNS < CHUNK_CELLS && blocks[chunk_get(chunk, cell)].collides) {
        if (blocks[chunk_get(chunk, cell)].shape != SHAPE_CUBE &&
            blocks[chunk_get(chunk, cell + CHUNK_COLUMNS)].collides) {
            return cell;
        }
        cell += CHUNK_COLUMNS;
    }
    while (cell >= CHUNK_COLUMNS && !blocks[chunk_get(chunk, cell - CHUNK_COLUMNS)].collides) {
        cell -= CHUNK_COLUMNS;
    }
    return cell;
}

int ground_pile_up(Drops *drops, int cell, Stack stack) {
    ARRAY_EACH (i, drops) {
        Drop *pile = &drops->items[i];
        if (pile->item == stack.item && pile->count < INT32_MAX &&
            (pile->cell == cell || drops->count >= PILES_APART_MAX) &&
            (pile->wear == stack.wear || drops->count >= DROPS_WITH_OWN_WEAR_MAX)) {
            pile->count += stack.count;
            if (pile->wear != stack.wear) { /* two must not share a mark, so it is lost */
                pile->wear = MIN_OF(MAX_OF(pile->wear, stack.wear), FIRST_MARK - 1);
            }
            return pile->cell;
        }
    }
    ARRAY_PUSH(drops, (Drop){(uint16_t)cell, stack.item, stack.wear, stack.count});
    return cell;
}

BlockPos ground_drop(Sim *sim, BlockPos block, Stack stack) {
    ChunkPos position = chunk_containing(block);
    block.y = CLAMP(block.y, 0, CHUNK_HEIGHT - 1);
    int cell = ground_resting_cell(&sim->content->blocks, chunk_of(sim, block), cell_of(block));
    return block_of_cell(position,
                         ground_pile_up(world_change_drops(sim->world, position), cell, stack));
}

/* What lies in the column of a block that has changed falls, or rises out of it. */
static void settle(Sim *sim, BlockPos block) {
    const Chunk *chunk = chunk_of(sim, block);
    ARRAY_EACH (i, &chunk->drops) {
        int cell = chunk->drops.items[i].cell;
        if (cell == cell_of(block) || cell == cell_of(block) + CHUNK_COLUMNS) {
            int rest = ground_resting_cell(&sim->content->blocks, chunk, cell);
            if (rest != cell) {
                world_change_drops(sim->world, chunk_containing(block))->items[i].cell =
                    (uint16_t)rest;
                chunk = chunk_of(sim, block);
            }
        }
    }
}

static void change_applied(const Change *change) {
    ARRAY_EACH (i, &change->cells) {
        settle(change->sim, change->cells.items[i].cell);
    }
}

const Feature ground_feature = {.change_applied = change_applied};
