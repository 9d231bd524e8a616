#include "server/game/machines/guarding.h"
#include "server/game/machines/links.h"
#include "server/game/machines/ownership.h"
#include "server/game/machines/waking.h"
#include "server/sim/change.h"
#include "server/sim/ticking.h"

enum { REFUSED_WAIT_TICKS = 2 * TICKS_PER_SECOND };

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

/* After the plugins have had their turn. One that is gone is left without a station. */
static bool find_again(const Sim *sim, Container *container, uint64_t serial) {
    BlockPos position = container->position;
    bool is_there = chunk_is_ticking(sim, chunk_containing(position)) &&
                    container_at(sim, position, container) && container->station &&
                    container->station->serial == serial;
    container->station = is_there ? container->station : NULL;
    return is_there;
}

/* Each is opened on behalf of whoever aimed the other. One that is refused tries again later, as
 * nothing wakes it when a plugin changes its mind. */
static bool may_pass(Sim *sim, Container *acting, Container *other) {
    uint32_t actor = acting->station->row.ownership.aimer,
             neighbour = other->station->row.ownership.aimer;
    if (actor == neighbour || !events_are_heard(sim, EVENT_OPEN)) {
        return true;
    }
    uint64_t own_serial = acting->station->serial, other_serial = other->station->serial;
    Verdict unused; /* nobody is there to read it */
    bool is_allowed = container_ask(sim, other->position, actor, "hopper", &unused) &&
                      container_ask(sim, acting->position, neighbour, "hopper", &unused);
    if (!find_again(sim, acting, own_serial)) {
        return false;
    }
    if (!is_allowed) {
        station_schedule(sim, acting->station, sim->tick + REFUSED_WAIT_TICKS);
    }
    return is_allowed && find_again(sim, other, other_serial);
}

/* With `is_trial`, only whether it could. */
static bool pass_one(Sim *sim, const Container *from, Container *to, Feed feed, bool is_pulled,
                     bool is_trial) {
    container_open(sim, to);
    bool is_belt = to->kind->mover == MOVER_CONVEYOR;
    if (is_belt && container_can_give(to)) {
        return false;
    }
    Station copies[2] = {*from->station, *to->station};
    Container source = *from, target = *to;
    source.station = &copies[0];
    target.station = &copies[from->station != to->station]; /* a machine may feed itself */
    bool fits = try_one(sim, &source, &target, feed);
    if (!fits || is_trial) {
        return fits;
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

static bool pass(Sim *sim, Container *from, Container *to, Feed feed, bool is_pulled) {
    return (!events_are_heard(sim, EVENT_OPEN) ||
            (pass_one(sim, from, to, feed, is_pulled, true) &&
             may_pass(sim, is_pulled ? to : from, is_pulled ? from : to))) &&
           pass_one(sim, from, to, feed, is_pulled, false);
}

static bool push(Sim *sim, Container *from, BlockPos cell, Face face) {
    Container to;
    /* A single block takes fuel from the side and ingredients from above. */
    return face < FACE_COUNT && container_can_give(from) &&
           container_through(sim, cell, face, false, &to) &&
           pass(sim, from, &to,
                face != FACE_DOWN && !to.machine ? FEED_FUEL_FIRST : FEED_INPUT_FIRST, false);
}

bool conveying_move(Sim *sim, Container *container) {
    bool moved = false;
    for (size_t i = 0; container->station && i < container_port_count(container); i++) {
        PlacedPort port = container_port(container, i);
        moved |= port.is_output && push(sim, container, port.cell, port.face);
    }
    if (container->station && container->kind->mover) {
        const Block *block = space_block(&sim->space, container->position);
        moved |= push(sim, container, container->position, block->facing);
    }
    Container source;
    if (container->station && hopper_source(sim, container, &source)) {
        container_open(sim, &source);
        moved |= pass(sim, &source, container, FEED_INPUT_FIRST, true);
    }
    return moved;
}
