#include "server/admin/block_commands.h"

#include "server/game/block_changes.h"
#include "server/game/ticking.h"
#include "server/game/work.h"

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
    Holder holder;
    bool inert = !holder_at(call->admin->game, part, &holder) || !holder.kind;
    return reply_ok("{s:s,s:[i,i,i],s:s,s:b,s:b,s:b}", "name", machine->name, "master",
                    machine->master.x, machine->master.y, machine->master.z, "facing",
                    face_names[machine->side], "mirrored", machine->mirrored, "working",
                    machine->working, "inert", inert);
}

json_t *run_contents(Call *call) {
    const Game *game = call->admin->game;
    BlockPos at = call->cells[0];
    Holder holder;
    if (!holder_at(game, at, &holder)) {
        return reply_error("no_contents", "%d %d %d has no slots", at.x, at.y, at.z);
    }
    const StationRow *row = holder.station ? &holder.station->row : &(StationRow){0};
    return reply_ok("{s:s,s:o,s:s,s:i,s:b}", "name", holder_name(game, &holder), "items",
                    items_json(game, row->slots, row->slot_count), "recipe", row->recipe,
                    "ticks_left", row->recipe[0] ? work_ticks_left(game, &holder) : 0,
                    "unopened_loot", holder_has_loot(game, &holder));
}

static json_t *set_forced(Call *call, bool forced) {
    return reply_ok("{s:b}", "changed",
                    ticking_force(call->admin->game, chunk_of_column(call->column), forced));
}

json_t *run_forceload_add(Call *call) {
    return call->admin->game->forced.count < FORCED_MAX
               ? set_forced(call, true)
               : reply_error("too_many", "at most %d chunks can be forceloaded", FORCED_MAX);
}

json_t *run_forceload_remove(Call *call) {
    return set_forced(call, false);
}

json_t *run_forceload_list(Call *call) {
    const ChunkList *forced = &call->admin->game->forced;
    json_t *corners = json_array();
    ARRAY_EACH (i, forced) {
        reply_append(corners, json_pack("[i,i]", forced->items[i].x * CHUNK_EDGE,
                                        forced->items[i].z * CHUNK_EDGE));
    }
    return reply_ok("{s:o}", "corners", corners);
}
