#include "server/game/machines/machines.h"

#include "server/access/history.h"
#include "server/game/items/ground.h"
#include "server/game/machines/ownership.h"
#include "server/game/machines/waking.h"

/* Drops what it holds at `block`, and removes it. */
static void spill(Sim *sim, Station *station, BlockPos block) {
    for (int slot = 0; slot < station->row.slot_count; slot++) {
        if (station->row.slots[slot].count) {
            ground_drop(sim, block, station->row.slots[slot]);
        }
    }
    world_remove_station(sim->world, station);
}

/* In the history, the cause takes its contents out and drops them. */
static void empty_part(Sim *sim, Cause cause, Station *station, BlockPos outside) {
    const StationRow *row = &station->row;
    for (const Stack *stack = row->slots; stack < row->slots + row->slot_count; stack++) {
        if (stack->count) {
            history_note(sim, cause,
                         (HistoryEntry){.block = row->position,
                                        .kind = HISTORY_ITEMS,
                                        .item = stack->item,
                                        .wear = stack->wear,
                                        .count = stack->count});
            history_note_ground(sim, cause, ground_drop(sim, outside, *stack), *stack,
                                -stack->count);
        }
    }
    world_remove_station(sim->world, station);
}

bool machine_form(Sim *sim, Cause cause, Machine *machine, const Multiblock *multiblock,
                  BlockPos outside) {
    bool formed = world_add_machine(sim->world, machine_retain(machine));
    for (int i = 0; i < machine_box_cells(machine) && formed; i++) {
        BlockPos part = machine_box_cell(machine, i);
        Station *own = machine_has_part(machine, part) ? world_station(sim->world, part) : NULL;
        if (own) {
            empty_part(sim, cause, own, block_in_world(outside) ? outside : part);
        }
        if (machine_has_part(machine, part)) {
            history_note(sim, cause, (HistoryEntry){.block = part, .kind = HISTORY_FORMING});
        }
    }
    Container container;
    if (formed) {
        StationRow *row = &world_add_station(sim->world, machine->master)->row;
        row->signature = multiblock->signature;
        row->ports = multiblock->port_list;
    }
    if (formed && container_at(sim, machine->master, &container)) {
        container_own(sim, &container, cause.player);
        station_changed(sim, &container);
    }
    machine_release(machine);
    return formed;
}

void container_switch(Sim *sim, Cause cause, Container *container, BlockPos cell, unsigned bits) {
    container_open(sim, container);
    StationRow *row = &container->station->row;
    history_note(
        sim, cause,
        (HistoryEntry){.block = cell,
                       .kind = HISTORY_PORTS,
                       .ports = {row->switched_ports, (uint16_t)(row->switched_ports ^ bits)}});
    row->switched_ports ^= (uint16_t)bits;
    container_aimed(sim, container, cause.player ? cause.player : row->ownership.owner);
    station_changed(sim, container);
}

/* Its hoppers, conveyors and chests are their own again. */
static void take_apart(Sim *sim, Cause cause, Machine *machine, BlockPos cell) {
    world_remove_machine(sim->world, machine_retain(machine));
    for (int i = 0; i < machine_box_cells(machine); i++) {
        BlockPos part = machine_box_cell(machine, i);
        if (machine_has_part(machine, part) &&
            sim->content->stations.of_block[sim_block(sim, part)]) {
            stations_wake_around(sim, part);
        }
    }
    events_report(sim,
                  (Event){EVENT_COME_APART, cause_is_handiwork(cause) ? cause.player : 0,
                          .has_place = true, .place = cell},
                  machine->name);
    machine_release(machine);
}

static void follow_edit(Sim *sim, Cause cause, const CellEdit *edit) {
    Machine *machine = sim_machine_at(sim, edit->cell);
    Station *station = machine || !edit->is_restating
                           ? world_station(sim->world, machine ? machine->master : edit->cell)
                           : NULL;
    if (station) {
        spill(sim, station, edit->cell);
    }
    if (machine) {
        take_apart(sim, cause, machine, edit->cell);
    }
}

static void note_hand(Sim *sim, Cause cause, const CellEdit *edit) {
    Container container;
    if (!cause_is_handiwork(cause) || !container_at(sim, edit->cell, &container)) {
        return;
    }
    if (!edit->is_restating) {
        container_own(sim, &container, cause.player);
    } else if (container.kind->mover) {
        container_aimed(sim, &container, cause.player);
    }
}

/* Nothing wakes until all that was replaced is gone. */
static void change_applied(const Change *change) {
    Sim *sim = change->sim;
    ARRAY_EACH (i, &change->cells) {
        follow_edit(sim, change->cause, &change->cells.items[i]);
    }
    ARRAY_EACH (i, &change->cells) {
        if (sim->content->stations.of_block[change->cells.items[i].after]) {
            note_hand(sim, change->cause, &change->cells.items[i]);
            stations_wake_around(sim, change->cells.items[i].cell);
        }
    }
    ARRAY_EACH (i, &change->slots) {
        SlotsOwner owner = change->slots.items[i].owner;
        Container container;
        if (!owner.player && container_at(sim, owner.station, &container)) {
            station_changed(sim, &container);
        }
    }
}

const Feature machines_feature = {.change_applied = change_applied};
