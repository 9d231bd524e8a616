#include "server/game/block_changes.h"

#include "server/game/ground.h"
#include "server/game/history.h"
#include "server/game/stations.h"
#include "server/game/water.h"

BlockId game_block(const Game *game, BlockPos block) {
    return chunk_get(world_chunk(game->world, chunk_containing(block)), cell_of(block));
}

Machine *game_machine_at(const Game *game, BlockPos block) {
    return chunk_machine_at(world_chunk(game->world, chunk_containing(block)), block);
}

bool game_is_set_aside(const Game *game, BlockPos block) {
    const Machine *machine = world_damage(game->world)->count ? game_machine_at(game, block) : NULL;
    for (int i = 0; i < NEIGHBOURHOOD && machine; i++) {
        ChunkPos position = chunk_neighbour(chunk_containing(block), i);
        if (machine_touches(machine, position) && world_is_set_aside(game->world, position)) {
            return true;
        }
    }
    return world_is_set_aside(game->world, chunk_containing(block));
}

/* Its hoppers, conveyors and chests are their own again. */
static void wake_parts(Game *game, const Machine *machine) {
    for (int i = 0; i < machine_box_cells(machine); i++) {
        BlockPos part = machine_box_cell(machine, i);
        if (machine_has_part(machine, part) &&
            game->content->stations.of_block[game_block(game, part)]) {
            stations_wake_around(game, part);
        }
    }
}

static bool change(Game *game, BlockPos block, BlockId id, Urgency urgency, bool keeps_contents) {
    Machine *machine = game_machine_at(game, block);
    bool differs = game_block(game, block) != id;
    if ((!machine && !differs) || game_is_set_aside(game, block)) {
        return false;
    }
    Station *station = machine || !keeps_contents
                           ? world_station(game->world, machine ? machine->master : block)
                           : NULL;
    /* Before the block's own deed, so that a rollback brings the block back first. */
    for (int slot = 0; station && slot < station->row.slot_count; slot++) {
        Stack stack = station->row.slots[slot];
        if (stack.count) {
            history_note(game, (HistoryEntry){.block = block,
                                              .kind = HISTORY_SPILL,
                                              .item = stack.item,
                                              .wear = stack.wear,
                                              .count = stack.count});
        }
    }
    if (machine) {
        world_remove_machine(game->world, machine_retain(machine));
    }
    if (differs) {
        history_note(
            game, (HistoryEntry){.block = block, .before = game_block(game, block), .after = id});
        world_set_block(game->world, block, id, station ? SAVE_NOW : urgency);
        water_disturb(game, block, urgency);
        ground_settle(game, block);
    }
    if (station) {
        stations_spill(game, station, block);
    }
    if (machine) {
        wake_parts(game, machine);
        events_report(&game->events,
                      (Event){EVENT_COME_APART, (uint32_t)MAX_OF(game->author, 0),
                              .has_place = true, .place = block},
                      machine->name);
        machine_release(machine);
    }
    if (game->content->stations.of_block[id]) {
        stations_wake_around(game, block);
    }
    return true;
}

bool game_set_block(Game *game, BlockPos block, BlockId id) {
    return change(game, block, id, SAVE_NOW, false);
}

void game_restate_block(Game *game, BlockPos block, BlockId id) {
    change(game, block, id, SAVE_NOW, true);
}

void game_let_block_become(Game *game, BlockPos block, BlockId id) {
    change(game, block, id, SAVE_LATER, false);
}

bool game_form_machine(Game *game, Machine *machine, const Multiblock *multiblock,
                       BlockPos outside) {
    bool formed = world_add_machine(game->world, machine_retain(machine));
    for (int i = 0; i < machine_box_cells(machine) && formed; i++) {
        BlockPos part = machine_box_cell(machine, i);
        Station *own = machine_has_part(machine, part) ? world_station(game->world, part) : NULL;
        if (machine_has_part(machine, part)) {
            history_note(game, (HistoryEntry){.block = part, .kind = HISTORY_FORMING});
        }
        if (own) {
            stations_spill(game, own, block_in_world(outside) ? outside : part);
        }
    }
    Holder holder;
    if (formed) {
        world_add_station(game->world, machine->master)->row.signature = multiblock->signature;
    }
    if (formed && holder_at(game, machine->master, &holder)) {
        stations_changed(game, &holder);
    }
    machine_release(machine);
    return formed;
}
