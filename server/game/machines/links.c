#include "server/game/machines/links.h"

#include "server/access/areas.h"
#include "server/sim/ticking.h"

static bool side_is_shut(const Sim *sim, BlockPos cell, Face face) {
    const StationKind *kind = sim->content->stations.of_block[sim_block(sim, cell)];
    const Station *station =
        kind && kind->sides >> face & 1 ? world_station(sim->world, cell) : NULL;
    return station && station->row.switched_ports >> face & 1 && !sim_machine_at(sim, cell);
}

bool container_through(const Sim *sim, BlockPos cell, Face face, bool out, Container *other) {
    BlockPos beyond = block_plus(cell, face_steps[face]);
    if (!container_at(sim, beyond, other) || !other->kind ||
        !chunk_is_ticking(sim, chunk_containing(other->position))) {
        return false;
    }
    if (!areas_let_pass(sim, cell, beyond) || side_is_shut(sim, cell, face) ||
        side_is_shut(sim, beyond, face_opposite(face))) {
        return false;
    }
    int port = container_port_at(other, beyond, face_opposite(face));
    return !other->machine || (port >= 0 && container_port(other, (size_t)port).is_output == out);
}

int container_first_giving_slot(const Container *container) {
    return container->kind->works ? FIRST_OUTPUT_SLOT : 0;
}

bool container_can_give(const Container *container) {
    for (int slot = container_first_giving_slot(container);
         container->station && slot < container->station->row.slot_count; slot++) {
        if (container->station->row.slots[slot].count) {
            return true;
        }
    }
    return false;
}

bool hopper_source(const Sim *sim, const Container *hopper, Container *source) {
    return hopper->kind->mover == MOVER_HOPPER &&
           container_through(sim, hopper->position, FACE_UP, true, source) &&
           (container_can_give(source) || container_has_loot(sim, source));
}
