#include "server/game/machines/ownership.h"

uint32_t container_owner(const Sim *sim, BlockPos cell) {
    Container container;
    return container_at(sim, cell, &container) && container.station
               ? container.station->row.ownership.owner
               : 0;
}

void container_aimed(Sim *sim, Container *container, uint32_t player) {
    container_open(sim, container);
    Ownership *ownership = &container->station->row.ownership;
    *ownership = (Ownership){ownership->owner, player, sim->tick};
    world_station_changed(sim->world, container->station);
}

void container_own(Sim *sim, Container *container, uint32_t player) {
    container_aimed(sim, container, player);
    container->station->row.ownership.owner = player;
}

Cause conveying_cause(const Station *from, const Station *to, bool is_pulled) {
    Ownership giver = from->row.ownership, taker = to->row.ownership;
    uint32_t player = giver.owner == taker.owner                         ? 0
                      : is_pulled || taker.aimed_tick > giver.aimed_tick ? taker.aimer
                                                                         : giver.aimer;
    return (Cause){player ? BY_HAND : BY_NATURE, player, .through = "hopper", .is_delayed = true};
}
