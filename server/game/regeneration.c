#include "server/game/regeneration.h"

#include "server/game/items/ground.h"
#include "server/game/machines/machines.h"
#include "server/game/machines/waking.h"
#include "server/game/machines/work.h"
#include "server/game/players/movement.h"
#include "server/sim/block_data.h"
#include "server/sim/ticking.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares them */
#define EACH_CELL(run, cell, loss)                                                                 \
    ARRAY_EACH (run, &(loss)->runs)                                                                \
        for (int cell = (loss)->runs.items[run].first; cell <= (loss)->runs.items[run].last; cell++)
/* NOLINTEND(bugprone-macro-parentheses) */

static void survey_cells(const Chunk *chunk, const Chunk *natural, ChunkLoss *loss) {
    for (int cell = 0; cell < CHUNK_CELLS; cell++) {
        CellRun own = {(uint16_t)cell, (uint16_t)cell, chunk_get(chunk, cell),
                       chunk_get(natural, cell)};
        CellRun *run = loss->runs.count ? &loss->runs.items[loss->runs.count - 1] : NULL;
        if (run && run->last == cell - 1 && run->built == own.built &&
            run->natural == own.natural) {
            run->last++;
        } else if (own.built != own.natural) {
            ARRAY_PUSH(&loss->runs, own);
        }
    }
}

static int block_count(const LostStation *lost) {
    return lost->machine ? machine_box_cells(lost->machine) : 1;
}

/* False for a cell of a machine's box that is no part of it. */
static bool part_of(const LostStation *lost, int index, BlockPos *cell) {
    *cell = lost->machine ? machine_box_cell(lost->machine, index) : lost->row.position;
    return !lost->machine || machine_has_part(lost->machine, *cell);
}

/* It is kept as if paused. */
static LostStation survey_station(const Sim *sim, BlockPos position, const Machine *machine) {
    Station *station = world_station(sim->world, position);
    LostStation lost = {machine ? machine_copy(machine) : NULL, {position}};
    if (station) {
        lost.row = station->row;
        lost.row.ticks_left = work_ticks_left(sim, &(Container){.station = station});
        lost.row.finish_tick = 0;
    }
    if (machine) {
        lost.machine->working = false;
    }
    for (int i = 0; i < block_count(&lost); i++) {
        BlockPos cell;
        ARRAY_PUSH(&lost.blocks, part_of(&lost, i, &cell) ? sim_block(sim, cell) : BLOCK_AIR);
    }
    return lost;
}

ChunkLoss regeneration_survey(const Sim *sim, ChunkPos position, const Chunk *natural) {
    const Chunk *chunk = world_chunk(sim->world, position);
    Chunk *lasting = world_lasting_chunk(sim->world, position);
    ChunkLoss loss = {.rest = chunk_create()};
    survey_cells(lasting, natural, &loss);
    chunk_release(lasting);
    ARRAY_EACH (i, &chunk->machines) {
        const Machine *machine = chunk->machines.items[i];
        ARRAY_PUSH(&loss.stations, survey_station(sim, machine->master, machine));
    }
    size_t cursor = 0;
    for (const Station *station;
         (station = map_next(world_stations(sim->world, position), &cursor));) {
        if (!sim_machine_at(sim, station->row.position)) {
            ARRAY_PUSH(&loss.stations, survey_station(sim, station->row.position, NULL));
        }
    }
    ARRAY_EACH (i, &chunk->drops) {
        ARRAY_PUSH(&loss.rest->drops, chunk->drops.items[i]);
    }
    ARRAY_EACH (i, &chunk->attachments) {
        const Attachment *own = &chunk->attachments.items[i];
        buffer_append(chunk_change_attachment(loss.rest, own->name), own->bytes.data,
                      own->bytes.size);
    }
    return loss;
}

/* As an ordinary change, so that what is there comes apart and spills. Nothing may refuse it. */
static void force_block(Sim *sim, Cause cause, BlockPos cell, BlockId block) {
    Change change = {sim, cause};
    change_set_block(&change, cell, block);
    change_apply(&change);
}

/* Features look at a chunk's stations and attachments when it starts to tick. */
static void pause_chunk(Sim *sim, ChunkPos position) {
    block_data_note_all(sim, position);
    if (chunk_is_ticking(sim, position)) {
        SIM_CALL_HOOK(sim, chunk_stopping, sim, position);
    }
}

static void tell_outside(Sim *sim, Cause cause, ChunkRect all, BlockPos changed) {
    for (Face face = 0; face < FACE_UP; face++) {
        BlockPos cell = block_plus(changed, face_steps[face]);
        if (chunk_rect_holds(all, chunk_containing(cell)) || !block_in_world(cell)) {
            continue;
        }
        for (const Behaviour *const *at = behaviours_of(sim, sim_block(sim, cell)); *at; at++) {
            if ((*at)->neighbour_changed && world_area_ready(sim->world, chunk_containing(cell))) {
                Change consequence = {sim, cause};
                consequence.cause.through = (*at)->name;
                (*at)->neighbour_changed(&consequence, cell, changed);
                (void)change_commit(&consequence, &(Verdict){0}); /* nobody asked for it */
            }
        }
    }
}

static void resume_chunk(Sim *sim, Cause cause, ChunkRect all, ChunkPos position,
                         const ChunkLoss *loss) {
    if (chunk_is_ticking(sim, position)) {
        SIM_CALL_HOOK(sim, chunk_started, sim, position);
    } else {
        stations_resume(sim, position);
    }
    EACH_CELL(run, cell, loss) {
        tell_outside(sim, cause, all, block_of_cell(position, cell));
    }
    block_data_note_all(sim, position);
    lift_players_soon(sim);
}

void regeneration_apply(Sim *sim, Cause cause, ChunkRect all, ChunkPos position,
                        const ChunkLoss *loss) {
    pause_chunk(sim, position);
    ARRAY_EACH (i, &loss->stations) {
        BlockPos at = loss->stations.items[i].row.position;
        Station *station = world_station(sim->world, at);
        if (station) {
            world_remove_station(sim->world, station);
        }
        if (loss->stations.items[i].machine) {
            force_block(sim, cause, at, sim_block(sim, at));
        }
    }
    /* A hopper that was part of a machine may have got an empty one just now. */
    for (Station *station;
         (station = map_next(world_stations(sim->world, position), &(size_t){0}));) {
        world_remove_station(sim->world, station);
    }
    EACH_CELL(run, cell, loss) {
        world_set_block(sim->world, block_of_cell(position, cell), loss->runs.items[run].natural,
                        SAVE_NOW);
        container_spend_loot(sim, block_of_cell(position, cell));
    }
    world_unstore_chunk(sim->world, position);
    resume_chunk(sim, cause, all, position, loss);
}

static bool spill(Sim *sim, const StationRow *row) {
    bool any = false;
    for (const Stack *stack = row->slots; stack < row->slots + row->slot_count; stack++) {
        if (stack->count) {
            ground_drop(sim, row->position, *stack);
            any = true;
        }
    }
    return any;
}

static bool still_stands(const Sim *sim, const LostStation *lost) {
    for (int i = 0; i < block_count(lost); i++) {
        BlockPos cell;
        if (part_of(lost, i, &cell) &&
            (sim_block(sim, cell) != lost->blocks.items[i] || sim_machine_at(sim, cell))) {
            return false;
        }
    }
    return true;
}

/* What has been put into its blocks since falls out. */
static void restore_station(Sim *sim, const LostStation *lost, Conflicts *conflicts) {
    if (!still_stands(sim, lost) ||
        (lost->machine && !world_add_machine(sim->world, machine_copy(lost->machine)))) {
        conflicts->spilled += spill(sim, &lost->row);
        return;
    }
    for (int i = 0; i < block_count(lost); i++) {
        BlockPos cell;
        Station *newer = part_of(lost, i, &cell) ? world_station(sim->world, cell) : NULL;
        if (newer) {
            conflicts->spilled += spill(sim, &newer->row);
            world_remove_station(sim->world, newer);
        }
    }
    world_add_station(sim->world, lost->row.position)->row = lost->row;
}

static void clear_the_way(Sim *sim, Cause cause, ChunkPos position, const ChunkLoss *loss,
                          Conflicts *conflicts) {
    EACH_CELL(run, index, loss) {
        BlockPos cell = block_of_cell(position, index);
        BlockId block = sim_block(sim, cell);
        const Machine *machine = sim_machine_at(sim, cell);
        const Station *station = world_station(sim->world, machine ? machine->master : cell);
        const CellRun *own = &loss->runs.items[run];
        if (block != own->built && (block != own->natural || machine || station)) {
            conflicts->overwritten++;
            conflicts->spilled += station && station_row_holds_items(&station->row);
            force_block(sim, cause, cell, BLOCK_AIR);
        }
    }
}

/* Those that lie there now come to rest anew, as blocks have changed round them. */
static void restore_drops(Sim *sim, ChunkPos position, const Drops *lost) {
    if (!lost->count && !world_chunk(sim->world, position)->drops.count) {
        return;
    }
    Drops *drops = world_change_drops(sim->world, position);
    ARRAY_EACH (i, lost) {
        Drop pile = lost->items[i];
        for (uint16_t count; (count = (uint16_t)MIN_OF(pile.count, UINT16_MAX));
             pile.count -= count) {
            ground_pile_up(drops, pile.cell, (Stack){pile.item, count, pile.wear});
        }
    }
    ARRAY_EACH (i, drops) {
        drops->items[i].cell = (uint16_t)ground_resting_cell(
            &sim->content->blocks, world_chunk(sim->world, position), drops->items[i].cell);
    }
}

/* An attachment is a list of records, so the old ones follow any newer ones. */
static void restore_attachments(Sim *sim, ChunkPos position, const Chunk *lost) {
    ARRAY_EACH (i, &lost->attachments) {
        const Attachment *own = &lost->attachments.items[i];
        if (chunk_attached_bytes(world_chunk(sim->world, position)) + sizeof *own +
                own->bytes.size <=
            CHUNK_ATTACHED_MAX) {
            Buffer *bytes = world_change_attachment(sim->world, position, own->name, SAVE_NOW);
            buffer_append(bytes, own->bytes.data, own->bytes.size);
        }
    }
}

void regeneration_undo(Sim *sim, Cause cause, ChunkRect all, ChunkPos position,
                       const ChunkLoss *loss, Conflicts *conflicts) {
    clear_the_way(sim, cause, position, loss, conflicts);
    pause_chunk(sim, position);
    EACH_CELL(run, cell, loss) {
        world_set_block(sim->world, block_of_cell(position, cell), loss->runs.items[run].built,
                        SAVE_NOW);
    }
    restore_drops(sim, position, &loss->rest->drops);
    restore_attachments(sim, position, loss->rest);
    ARRAY_EACH (i, &loss->stations) {
        restore_station(sim, &loss->stations.items[i], conflicts);
    }
    resume_chunk(sim, cause, all, position, loss);
}
