#include "server/game/door.h"

#include "server/game/water.h"

BlockId game_block(const Game *game, BlockPos block) {
    return chunk_get(world_chunk(game->world, chunk_containing(block)), cell_of(block));
}

Machine *game_machine_at(const Game *game, BlockPos block) {
    return chunk_machine_at(world_chunk(game->world, chunk_containing(block)), block);
}

static bool change(Game *game, BlockPos block, BlockId id, Urgency urgency) {
    Machine *machine = game_machine_at(game, block);
    if (machine) {
        world_remove_machine(game->world, machine);
    }
    bool differs = game_block(game, block) != id;
    if (differs) {
        world_set_block(game->world, block, id, urgency);
        water_disturb(game, block, urgency);
    }
    return machine || differs;
}

bool game_set_block(Game *game, BlockPos block, BlockId id) {
    return change(game, block, id, SAVE_NOW);
}

void game_let_block_become(Game *game, BlockPos block, BlockId id) {
    change(game, block, id, SAVE_LATER);
}
