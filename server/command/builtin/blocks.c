/* The commands that look at blocks, and set them. */
#include "server/command/arguments.h"
#include "server/game/blocks/boxes.h"
#include "server/game/machines/work.h"

static json_t *run_getblock(Call *call) {
    const Sim *sim = call->sim;
    return reply_ok("{s:s}", "block",
                    sim->content->blocks.items[sim_block(sim, call->values[0].cell)].text);
}

/* `is_replaced` is by block id, or NULL for all. */
static json_t *fill(Call *call, BlockPos first, BlockPos last, BlockId block,
                    const bool *is_replaced) {
    BoxWork work = {call_cause(call), block_lowest(first, last), block_highest(first, last),
                    call->progress, call->changed};
    bool is_done = box_fill(call->sim, &work, block, is_replaced, &call->shell->cell_allowance);
    call->progress = work.progress;
    call->changed = work.changed;
    return is_done ? reply_ok("{s:I}", "changed", (json_int_t)work.changed) : NULL;
}

static json_t *run_setblock(Call *call) {
    return fill(call, call->values[0].cell, call->values[0].cell, (BlockId)call->values[1].number,
                NULL);
}

static json_t *run_fill(Call *call) {
    return fill(call, call->values[0].cell, call->values[1].cell, (BlockId)call->values[2].number,
                NULL);
}

static json_t *run_replace(Call *call) {
    const BlockTable *blocks = &call->sim->content->blocks;
    bool *is_replaced = memory_zeroed(blocks->count, sizeof(bool));
    blocks_mark(blocks, &call->values[4].pattern, is_replaced);
    json_t *reply = fill(call, call->values[0].cell, call->values[1].cell,
                         (BlockId)call->values[2].number, is_replaced);
    free(is_replaced);
    return reply;
}

static json_t *run_machine(Call *call) {
    BlockPos part = call->values[0].cell;
    const Machine *machine = sim_machine_at(call->sim, part);
    if (!machine) {
        return reply_error("no_machine", "%d %d %d is no part of a machine", part.x, part.y,
                           part.z);
    }
    Container container;
    bool inert = !container_at(call->sim, part, &container) || !container.kind;
    return reply_ok("{s:s,s:[i,i,i],s:s,s:b,s:b,s:b}", "name", machine->name, "master",
                    machine->master.x, machine->master.y, machine->master.z, "facing",
                    face_names[machine->side], "mirrored", machine->mirrored, "working",
                    machine->working, "inert", inert);
}

static json_t *run_contents(Call *call) {
    const Sim *sim = call->sim;
    BlockPos at = call->values[0].cell;
    Container container;
    if (!container_at(sim, at, &container)) {
        return reply_error("no_contents", "%d %d %d has no slots", at.x, at.y, at.z);
    }
    const StationRow *row = container.station ? &container.station->row : &(StationRow){0};
    json_t *shut = json_array();
    for (Face side = 0; side < FACE_COUNT && container.kind; side++) {
        if ((container.kind->sides & row->switched_ports) >> side & 1) {
            reply_append(shut, json_string(face_names[side]));
        }
    }
    return reply_ok("{s:s,s:o,s:s,s:i,s:b,s:o}", "name", container_name(sim, &container), "items",
                    items_json(sim, row->slots, row->slot_count), "recipe", row->recipe,
                    "ticks_left", row->recipe[0] ? work_ticks_left(sim, &container) : 0,
                    "unopened_loot", container_has_loot(sim, &container), "shut", shut);
}

/* clang-format off */
const Command block_commands[] = {
    {"getblock", ROLE_ADMIN, COMMAND_LOOKS, run_getblock,
     "Show a block", "getblock 0 64 -17",
     {{"X Y Z", &cell_argument}}, .reads_one_chunk = true,
     .says = "The block is {block}."},
    {"setblock", ROLE_ADMIN, COMMAND_SAVES, run_setblock,
     "Set a block", "setblock 0 64 -17 log[axis=x]",
     {{"X Y Z", &cell_argument}, {"BLOCK", &block_argument}},
     .says = "Changed {changed:block}."},
    {"fill", ROLE_ADMIN, COMMAND_SAVES, run_fill,
     "Set every block of a box", "fill 7 4 5 9 6 7 coke_brick",
     {{"X0 Y0 Z0", &cell_argument}, {"X1 Y1 Z1", &cell_argument}, {"BLOCK", &block_argument}},
     .says = "Changed {changed:block}."},
    {"fill", ROLE_ADMIN, COMMAND_SAVES, run_replace,
     "Set only those that are OLD", "fill ~-9 ~-9 ~-9 ~9 ~9 ~9 air replace water",
     {{"X0 Y0 Z0", &cell_argument}, {"X1 Y1 Z1", &cell_argument}, {"BLOCK", &block_argument},
      {"replace", &flag_argument}, {"OLD", &block_pattern_argument}},
     .says = "Changed {changed:block}."},
    {"machine", ROLE_MODERATOR, COMMAND_LOOKS, run_machine,
     "Show the machine that has this part", "machine 8 5 7",
     {{"X Y Z", &cell_argument}},
     .says = "This [{?mirrored}mirrored ]{name} faces {facing}, and is "
             "[{?inert}inert|{?working}working|idle]. Its master is at {master}."},
    {"contents", ROLE_MODERATOR, COMMAND_LOOKS, run_contents,
     "Show what a chest or a machine holds", "contents 8 5 7",
     {{"X Y Z", &cell_argument}},
     .says = "The {name} holds [{?unopened_loot}loot that nobody has opened|{items}|nothing].[ "
             "It is making {recipe}, with {ticks_left:tick} to go.][ Shut sides: {shut}.]"},
    {0},
};
/* clang-format on */
