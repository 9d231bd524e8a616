#include "server/game/machines/guarding.h"

#include "server/sim/events.h"

bool container_ask(Sim *sim, BlockPos cell, uint32_t player, const char *through,
                   Verdict *refusal) {
    Container container;
    if (!events_are_heard(sim, EVENT_OPEN) || !container_at(sim, cell, &container)) {
        return true;
    }
    Event event = {EVENT_OPEN,
                   player,
                   true,
                   true,
                   .place = container.position,
                   .block = sim_block(sim, container.position),
                   .through = through};
    text_print(event.name, sizeof event.name, "%s",
               container.machine ? container.machine->name : "");
    return events_allow(sim, &event, refusal);
}
