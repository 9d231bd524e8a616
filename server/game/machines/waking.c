#include "server/game/machines/waking.h"

#include "server/game/machines/links.h"
#include "server/sim/ticking.h"

enum { TIMER_LISTS = 1024 }; /* of stations, by their due tick */

typedef struct {
    List timers[TIMER_LISTS];
    List due; /* the longest overdue first */
} Waking;

const Feature waking_feature = {sizeof(Waking)};

static Waking *waking_of(const Sim *sim) {
    return sim_state(sim, &waking_feature);
}

static List *timers_at(const Sim *sim, uint64_t tick) {
    return &waking_of(sim)->timers[tick % TIMER_LISTS];
}

void station_schedule(Sim *sim, Station *station, uint64_t tick) {
    if (!station->timer.list || tick < station->due_tick) {
        station->due_tick = tick;
        list_append(timers_at(sim, tick), &station->timer);
    }
}

List *stations_due(Sim *sim) {
    List *due = &waking_of(sim)->due;
    for (ListLink *link = timers_at(sim, sim->tick)->first, *next; link; link = next) {
        next = link->next;
        if (LIST_OWNER(link, Station, timer)->due_tick <= sim->tick) {
            list_append(due, link);
        }
    }
    return due;
}

size_t stations_scheduled(const Sim *sim) {
    size_t count = 0;
    for (uint64_t tick = 0; tick <= TIMER_LISTS; tick++) {
        const List *list = tick < TIMER_LISTS ? timers_at(sim, tick) : &waking_of(sim)->due;
        for (const ListLink *link = list->first; link; link = link->next) {
            count++;
        }
    }
    return count;
}

void station_wake(Sim *sim, Container *container) {
    bool acts = container->kind && (container->kind->works || container->kind->mover);
    if (!acts || !chunk_is_ticking(sim, chunk_containing(container->position))) {
        return;
    }
    if (!container->station && hopper_source(sim, container, &(Container){0})) {
        container_open(sim, container);
    }
    if (container->station) {
        station_schedule(sim, container->station, sim->tick + 1);
    }
}

static void wake_at(Sim *sim, BlockPos block) {
    Container container;
    if (container_at(sim, block, &container)) {
        station_wake(sim, &container);
    }
}

void stations_wake_around(Sim *sim, BlockPos block) {
    wake_at(sim, block);
    for (Face face = 0; face < FACE_COUNT; face++) {
        wake_at(sim, block_plus(block, face_steps[face]));
    }
}

void stations_wake_neighbours(Sim *sim, const Container *container) {
    for (Face face = 0; face < FACE_COUNT && !container->machine; face++) {
        wake_at(sim, block_plus(container->position, face_steps[face]));
    }
    for (size_t i = 0; i < container_port_count(container); i++) {
        PlacedPort port = container_port(container, i);
        wake_at(sim, block_plus(port.cell, face_steps[port.face]));
    }
}

void station_changed(Sim *sim, const Container *container) {
    Container own = *container;
    world_station_changed(sim->world, own.station);
    station_wake(sim, &own);
    stations_wake_neighbours(sim, container);
}
