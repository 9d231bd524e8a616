#include "server/game/machines/container.h"

#include "server/sim/change.h"
#include "server/sim/key_values.h"

/* A generated chest has the state "loot" until it is first opened. */
typedef struct {
    BlockId *opened; /* by block id: the same without that state, or air if it has none */
} LootBlocks;

extern const Feature containers_feature;

static void start(Sim *sim, Database *database) {
    (void)database;
    const BlockTable *blocks = &sim->content->blocks;
    LootBlocks *loot = sim_state(sim, &containers_feature);
    loot->opened = memory_zeroed(blocks->count, sizeof *loot->opened);
    ARRAY_EACH (id, blocks) {
        if (block_has_state(&blocks->items[id], "loot", NULL) &&
            !block_with_state(blocks, (BlockId)id, "loot", NULL, &loot->opened[id])) {
            loot->opened[id] = (BlockId)id;
        }
    }
}

static void free_state(void *state) {
    free(((LootBlocks *)state)->opened);
}

const Feature containers_feature = {sizeof(LootBlocks), start, .free = free_state};

static BlockId once_opened(const Sim *sim, const Container *container) {
    const LootBlocks *loot = sim_state(sim, &containers_feature);
    return loot->opened[sim_block(sim, container->position)];
}

static const Block *block_of(const Sim *sim, const Container *container) {
    return space_block(&sim->space, container->position);
}

/* A definition may have gained slots. One that has lost some keeps them while they hold anything.
 */
static void fit_slots(const Container *container) {
    StationRow *row = &container->station->row;
    row->slot_count = MAX_OF(row->slot_count, container->kind->slot_count);
    while (row->slot_count > container->kind->slot_count &&
           !row->slots[row->slot_count - 1].count) {
        row->slot_count--;
    }
}

bool container_at(const Sim *sim, BlockPos block, Container *container) {
    if (!block_in_world(block) || !world_chunk(sim->world, chunk_containing(block))) {
        return false;
    }
    Machine *machine = sim_machine_at(sim, block);
    *container = (Container){machine ? machine->master : block, .machine = machine};
    if (!world_chunk(sim->world, chunk_containing(container->position))) {
        return false;
    }
    container->station = world_station(sim->world, container->position);
    if (machine) {
        const Multiblock *multiblock = multiblocks_find(&sim->content->multiblocks, machine->name);
        if (multiblock && container->station &&
            container->station->row.signature == multiblock->signature) {
            container->multiblock = multiblock;
            container->kind = &multiblock->station;
        }
    } else {
        container->kind = sim->content->stations.of_block[sim_block(sim, block)];
    }
    if (container->station && container->kind) {
        fit_slots(container);
    }
    return container->station || container->kind;
}

typedef struct {
    char text[40];
} CellName;

static CellName cell_name(BlockPos cell) {
    CellName name;
    text_print(name.text, sizeof name.text, "%d,%d,%d", cell.x, cell.y, cell.z);
    return name;
}

void container_spend_loot(Sim *sim, BlockPos cell) {
    const LootBlocks *loot = sim_state(sim, &containers_feature);
    if (loot->opened[sim_block(sim, cell)] != BLOCK_AIR) {
        kv_set(sim, "looted", cell_name(cell).text, json_object());
    }
}

bool container_has_loot(const Sim *sim, const Container *container) {
    return !container->station && once_opened(sim, container) != BLOCK_AIR &&
           !json_object_get(kv_kind(sim, "looted"), cell_name(container->position).text);
}

void container_open(Sim *sim, Container *container) {
    if (container->station) {
        return;
    }
    bool has_loot = container_has_loot(sim, container);
    container->station = world_add_station(sim->world, container->position);
    fit_slots(container);
    StationRow *row = &container->station->row;
    if (has_loot) {
        BlockName name = block_name_of(block_of(sim, container));
        loot_roll(&sim->setup->loot, &sim->setup->profile, &sim->content->items,
                  block_name_state(&name, "loot"), row->position, row->slots, row->slot_count);
    }
    if (once_opened(sim, container) != BLOCK_AIR) {
        /* It is nobody's doing, or a rollback would stock it again. */
        Change change = {sim, {BY_NATURE}};
        change_restate_block(&change, row->position, once_opened(sim, container));
        change_apply(&change);
    }
}

const char *container_name(const Sim *sim, const Container *container) {
    return container->machine ? container->machine->name
           : container->kind  ? container->kind->name
                              : sim->content->items.items[block_of(sim, container)->item].name;
}

Slots container_slots(const Sim *sim, const Container *container, int first, int count) {
    return (Slots){&container->station->row.slots[first], count, &sim->content->items};
}

bool container_accepts(const Sim *sim, const Container *container, int slot, ItemId item) {
    const StationKind *kind = container->kind;
    if (!kind || !kind->works) {
        return kind && slot < kind->slot_count;
    }
    return slot < INPUT_SLOTS
               ? station_kind_takes(kind, &sim->content->items, item)
               : slot == FUEL_SLOT && station_kind_fuel_ticks(kind, &sim->content->items, item);
}

static Slots input_slots(const Sim *sim, const Container *container, ItemId item, Feed feed) {
    for (int slot = 0; slot < INPUT_SLOTS && feed != FEED_BY_HAND; slot++) {
        if (container->station->row.slots[slot].item == item) {
            return container_slots(sim, container, slot, 1);
        }
    }
    return container_slots(sim, container, 0, INPUT_SLOTS);
}

/* Fuel that is too short for a recipe becomes ticks in hand, so that it keeps no other kind out. */
static void burn_short_fuel(const Sim *sim, const Container *container) {
    StationRow *row = &container->station->row;
    Stack *fuel = &row->slots[FUEL_SLOT];
    int64_t each = station_kind_fuel_ticks(container->kind, &sim->content->items, fuel->item);
    int64_t ticks = row->fuel_ticks + each * fuel->count;
    ARRAY_EACH (i, &container->kind->recipes) {
        if (each && !row->recipe[0] && ticks < container->kind->recipes.items[i].ticks) {
            row->fuel_ticks = (int32_t)ticks;
            *fuel = (Stack){0};
            return;
        }
    }
}

int container_insert(const Sim *sim, const Container *container, Stack stack, Feed feed) {
    if (!container->kind) {
        return stack.count;
    }
    Slots slots = container_slots(sim, container, 0, container->kind->slot_count);
    if (container->kind->works) {
        bool is_input = container_accepts(sim, container, 0, stack.item);
        bool is_fuel = container_accepts(sim, container, FUEL_SLOT, stack.item);
        bool as_fuel = is_fuel && (!is_input || feed == FEED_FUEL_FIRST);
        if (as_fuel && feed != FEED_BY_HAND &&
            container->station->row.slots[FUEL_SLOT].item != stack.item) {
            burn_short_fuel(sim, container);
        }
        slots = as_fuel ? container_slots(sim, container, FUEL_SLOT, 1)
                        : input_slots(sim, container, stack.item, feed);
        slots.count = is_input || is_fuel ? slots.count : 0;
    }
    return (int)slots_add(slots, stack.item, stack.wear, stack.count);
}

size_t container_port_count(const Container *container) {
    return container->multiblock ? container->multiblock->ports.count : 0;
}

PlacedPort container_port(const Container *container, size_t index) {
    const Port *port = &container->multiblock->ports.items[index];
    Transform transform = machine_transform(container->machine->side, container->machine->mirrored);
    return (PlacedPort){
        block_plus(container->machine->origin, offset_transformed(port->offset, transform)),
        face_transformed(port->face, transform),
        port->is_output != (container->station->row.switched_ports >> index & 1)};
}

int container_port_at(const Container *container, BlockPos cell, Face face) {
    for (size_t i = 0; i < container_port_count(container); i++) {
        PlacedPort port = container_port(container, i);
        if (block_same(port.cell, cell) && port.face == face) {
            return (int)i;
        }
    }
    return -1;
}
