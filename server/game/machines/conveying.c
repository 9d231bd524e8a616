#include "server/game/machines/links.h"
#include "server/game/machines/ownership.h"
#include "server/sim/change.h"

static void plan_station(Change *change, Station *station, const Station *wanted) {
    StationRow *row = &station->row;
    change_set_slots(change, (SlotsOwner){.station = row->position}, row->slots, wanted->row.slots,
                     row->slot_count);
}

/* Of the two containers' copies. Returns whether an item moved. */
static bool try_one(const Sim *sim, const Container *from, const Container *to, Feed feed) {
    for (int slot = container_first_giving_slot(from); slot < from->station->row.slot_count;
         slot++) {
        Stack *stack = &from->station->row.slots[slot];
        if (stack->count &&
            container_insert(sim, to, (Stack){stack->item, 1, stack->wear}, feed) == 0) {
            stack_take(stack, 1);
            return true;
        }
    }
    return false;
}

static bool pass_one(Sim *sim, const Container *from, Container *to, Feed feed, bool is_pulled) {
    container_open(sim, to);
    bool is_belt = to->kind->mover == MOVER_CONVEYOR;
    if (is_belt && container_can_give(to)) {
        return false;
    }
    Station copies[2] = {*from->station, *to->station};
    Container source = *from, target = *to;
    source.station = &copies[0];
    target.station = &copies[from->station != to->station]; /* a machine may feed itself */
    if (!try_one(sim, &source, &target, feed)) {
        return false;
    }
    Change change = {sim, conveying_cause(from->station, to->station, is_pulled)};
    plan_station(&change, from->station, source.station);
    plan_station(&change, to->station, target.station);
    Verdict unused;
    if (!change_commit(&change, &unused)) {
        return false;
    }
    to->station->row.fuel_ticks = target.station->row.fuel_ticks;
    if (is_belt) { /* which takes as long to cross as to leave */
        to->station->next_move_tick = sim->tick + MOVE_TICKS;
    }
    return true;
}

static bool push(Sim *sim, const Container *from, BlockPos cell, Face face) {
    Container to;
    /* A single block takes fuel from the side and ingredients from above. */
    return face < FACE_COUNT && container_can_give(from) &&
           container_through(sim, cell, face, false, &to) &&
           pass_one(sim, from, &to,
                    face != FACE_DOWN && !to.machine ? FEED_FUEL_FIRST : FEED_INPUT_FIRST, false);
}

bool conveying_move(Sim *sim, const Container *container) {
    bool moved = false;
    for (size_t i = 0; i < container_port_count(container); i++) {
        PlacedPort port = container_port(container, i);
        moved |= port.is_output && push(sim, container, port.cell, port.face);
    }
    if (container->kind->mover) {
        const Block *block = space_block(&sim->space, container->position);
        moved |= push(sim, container, container->position, block->facing);
    }
    Container source, own = *container;
    if (hopper_source(sim, container, &source)) {
        container_open(sim, &source);
        moved |= pass_one(sim, &source, &own, FEED_INPUT_FIRST, true);
    }
    return moved;
}
