#include "server/admin/block_commands.h"

#include "server/game/door.h"

json_t *run_getblock(Call *call) {
    const Game *game = call->admin->game;
    return reply_ok("{s:s}", "block",
                    game->content->blocks.items[game_block(game, call->cells[0])].text);
}

static void fill_box(Call *call, BlockPos low, BlockPos high) {
    for (BlockPos at = low; at.y <= high.y; at.y++) {
        for (at.z = low.z; at.z <= high.z; at.z++) {
            for (at.x = low.x; at.x <= high.x; at.x++) {
                call->changed += game_set_block(call->admin->game, at, call->block);
                call->admin->cell_allowance--;
            }
        }
    }
}

/* A chunk at a time, for as long as this tick allows. */
json_t *run_fill(Call *call) {
    BlockPos first = call->cells[0], last = call->cells[call->cell_count - 1];
    int64_t width = call->high.x - call->low.x + 1, depth = call->high.z - call->low.z + 1;
    for (; call->progress < width * depth; call->progress++) {
        if (call->admin->cell_allowance <= 0) {
            return NULL;
        }
        ChunkPos chunk = {call->low.x + (int32_t)(call->progress % width),
                          call->low.z + (int32_t)(call->progress / width)};
        fill_box(call, block_highest(block_lowest(first, last), block_of_cell(chunk, 0)),
                 block_lowest(block_highest(first, last), block_of_cell(chunk, CHUNK_CELLS - 1)));
    }
    return reply_ok("{s:I}", "changed", (json_int_t)call->changed);
}

json_t *run_machine(Call *call) {
    BlockPos part = call->cells[0];
    const Machine *machine = game_machine_at(call->admin->game, part);
    if (!machine) {
        return reply_error("no_machine", "%d %d %d is no part of a machine", part.x, part.y,
                           part.z);
    }
    return reply_ok("{s:s,s:[i,i,i],s:s,s:b}", "name", machine->name, "master", machine->master.x,
                    machine->master.y, machine->master.z, "facing", face_names[machine->side],
                    "mirrored", machine->mirrored);
}
