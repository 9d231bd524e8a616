#include "server/game/ground.h"

#include "server/game/inventory.h"

/* Past the first number of piles in a chunk, items join a pile of their kind anywhere in it. */
enum { PILES_APART_MAX = 256, PLAYERS_PILES_MAX = 1024 };

static const Chunk *chunk_of(const Game *game, BlockPos block) {
    return world_chunk(game->world, chunk_containing(block));
}

bool ground_has_room(const Game *game, BlockPos block) {
    return chunk_of(game, block)->drops.count < PLAYERS_PILES_MAX &&
           !world_is_set_aside(game->world, chunk_containing(block));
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
            pile->wear = MAX_OF(pile->wear, stack.wear);
            return pile->cell;
        }
    }
    ARRAY_PUSH(drops, (Drop){(uint16_t)cell, stack.item, stack.wear, stack.count});
    return cell;
}

BlockPos ground_drop(Game *game, BlockPos block, Stack stack) {
    ChunkPos position = chunk_containing(block);
    block.y = CLAMP(block.y, 0, CHUNK_HEIGHT - 1);
    int cell = ground_resting_cell(&game->content->blocks, chunk_of(game, block), cell_of(block));
    return block_of_cell(position,
                         ground_pile_up(world_change_drops(game->world, position), cell, stack));
}

void ground_settle(Game *game, BlockPos block) {
    const Chunk *chunk = chunk_of(game, block);
    ARRAY_EACH (i, &chunk->drops) {
        int cell = chunk->drops.items[i].cell;
        if (cell == cell_of(block) || cell == cell_of(block) + CHUNK_COLUMNS) {
            int rest = ground_resting_cell(&game->content->blocks, chunk, cell);
            if (rest != cell) {
                world_change_drops(game->world, chunk_containing(block))->items[i].cell =
                    (uint16_t)rest;
                chunk = chunk_of(game, block);
            }
        }
    }
}

static bool is_within(BlockPos feet, BlockPos pile) {
    return abs(pile.x - feet.x) <= 1 && abs(pile.z - feet.z) <= 1 && pile.y >= feet.y - 1 &&
           pile.y <= feet.y + 2;
}

static void pick_up_in(Game *game, Player *player, BlockPos feet, ChunkPos position) {
    for (size_t i = world_chunk(game->world, position)->drops.count; i-- > 0;) {
        Drop pile = world_chunk(game->world, position)->drops.items[i];
        BlockPos place = block_of_cell(position, pile.cell);
        if (!is_within(feet, place) ||
            (player->has_dropped && block_same(place, player->dropped_at))) {
            continue;
        }
        uint32_t left = inventory_add(game, player->account, pile.item, pile.wear, pile.count);
        Drops *drops = left < pile.count ? world_change_drops(game->world, position) : NULL;
        if (drops && left) {
            drops->items[i].count = left;
        } else if (drops) {
            ARRAY_SWAP_REMOVE(drops, i);
        }
    }
}

void ground_pick_up(Game *game, Player *player) {
    BlockPos feet = cell_containing(player->motion.feet);
    player->has_dropped &= is_within(feet, player->dropped_at);
    for (int32_t x = chunk_axis(feet.x - 1); x <= chunk_axis(feet.x + 1); x++) {
        for (int32_t z = chunk_axis(feet.z - 1); z <= chunk_axis(feet.z + 1); z++) {
            if (world_chunk(game->world, (ChunkPos){x, z})) {
                pick_up_in(game, player, feet, (ChunkPos){x, z});
            }
        }
    }
}
