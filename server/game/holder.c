#include "server/game/holder.h"

#include "server/game/block_changes.h"

static const Block *block_of(const Game *game, const Holder *holder) {
    return space_block(&game->space, holder->position);
}

/* A definition may have gained slots. One that has lost some keeps them while they hold anything.
 */
static void fit_slots(const Holder *holder) {
    StationRow *row = &holder->station->row;
    row->slot_count = MAX_OF(row->slot_count, holder->kind->slot_count);
    while (row->slot_count > holder->kind->slot_count && !row->slots[row->slot_count - 1].count) {
        row->slot_count--;
    }
}

bool holder_at(const Game *game, BlockPos block, Holder *holder) {
    if (!block_in_world(block) || !world_chunk(game->world, chunk_containing(block))) {
        return false;
    }
    Machine *machine = game_machine_at(game, block);
    *holder = (Holder){machine ? machine->master : block, .machine = machine};
    if (!world_chunk(game->world, chunk_containing(holder->position))) {
        return false;
    }
    holder->station = world_station(game->world, holder->position);
    if (machine) {
        const Multiblock *multiblock = multiblocks_find(&game->content->multiblocks, machine->name);
        if (multiblock && holder->station &&
            holder->station->row.signature == multiblock->signature) {
            holder->multiblock = multiblock;
            holder->kind = &multiblock->station;
        }
    } else {
        holder->kind = game->content->stations.of_block[game_block(game, block)];
    }
    if (holder->station && holder->kind) {
        fit_slots(holder);
    }
    return holder->station || holder->kind;
}

bool holder_has_loot(const Game *game, const Holder *holder) {
    return !holder->station && block_has_state(block_of(game, holder), "loot", NULL);
}

void holder_open(Game *game, Holder *holder) {
    if (holder->station) {
        return;
    }
    holder->station = world_add_station(game->world, holder->position);
    fit_slots(holder);
    BlockName name = block_name_of(block_of(game, holder));
    const char *table = block_name_state(&name, "loot");
    BlockId plain;
    if (table) {
        StationRow *row = &holder->station->row;
        loot_roll(&game->setup->loot, &game->setup->profile, &game->content->items, table,
                  row->position, row->slots, row->slot_count);
        if (block_with_state(&game->content->blocks, game_block(game, row->position), "loot", NULL,
                             &plain)) {
            int64_t author = game->author; /* a rollback must not stock it again */
            game->author = 0;
            game_restate_block(game, row->position, plain);
            game->author = author;
        }
    }
}

const char *holder_name(const Game *game, const Holder *holder) {
    return holder->machine ? holder->machine->name
           : holder->kind  ? holder->kind->name
                           : game->content->items.items[block_of(game, holder)->item].name;
}

Slots holder_slots(const Game *game, const Holder *holder, int first, int count) {
    return (Slots){&holder->station->row.slots[first], count, &game->content->items};
}

bool holder_accepts(const Game *game, const Holder *holder, int slot, ItemId item) {
    const StationKind *kind = holder->kind;
    if (!kind || !kind->works) {
        return kind && slot < kind->slot_count;
    }
    return slot < INPUT_SLOTS
               ? station_kind_takes(kind, &game->content->items, item)
               : slot == FUEL_SLOT && station_kind_fuel_ticks(kind, &game->content->items, item);
}

static Slots input_slots(const Game *game, const Holder *holder, ItemId item, Feed feed) {
    for (int slot = 0; slot < INPUT_SLOTS && feed != FEED_BY_HAND; slot++) {
        if (holder->station->row.slots[slot].item == item) {
            return holder_slots(game, holder, slot, 1);
        }
    }
    return holder_slots(game, holder, 0, INPUT_SLOTS);
}

/* Fuel that is too short for a recipe becomes ticks in hand, so that it keeps no other kind out. */
static void burn_short_fuel(const Game *game, const Holder *holder) {
    StationRow *row = &holder->station->row;
    Stack *fuel = &row->slots[FUEL_SLOT];
    int64_t each = station_kind_fuel_ticks(holder->kind, &game->content->items, fuel->item);
    int64_t ticks = row->fuel_ticks + each * fuel->count;
    ARRAY_EACH (i, &holder->kind->recipes) {
        if (each && !row->recipe[0] && ticks < holder->kind->recipes.items[i].ticks) {
            row->fuel_ticks = (int32_t)ticks;
            *fuel = (Stack){0};
            return;
        }
    }
}

int holder_insert(const Game *game, const Holder *holder, Stack stack, Feed feed) {
    if (!holder->kind) {
        return stack.count;
    }
    Slots slots = holder_slots(game, holder, 0, holder->kind->slot_count);
    if (holder->kind->works) {
        bool is_input = holder_accepts(game, holder, 0, stack.item);
        bool is_fuel = holder_accepts(game, holder, FUEL_SLOT, stack.item);
        bool as_fuel = is_fuel && (!is_input || feed == FEED_FUEL_FIRST);
        if (as_fuel && feed != FEED_BY_HAND &&
            holder->station->row.slots[FUEL_SLOT].item != stack.item) {
            burn_short_fuel(game, holder);
        }
        slots = as_fuel ? holder_slots(game, holder, FUEL_SLOT, 1)
                        : input_slots(game, holder, stack.item, feed);
        slots.count = is_input || is_fuel ? slots.count : 0;
    }
    return (int)slots_add(slots, stack.item, stack.wear, stack.count);
}

size_t holder_port_count(const Holder *holder) {
    return holder->multiblock ? holder->multiblock->ports.count : 0;
}

PlacedPort holder_port(const Holder *holder, size_t index) {
    const Port *port = &holder->multiblock->ports.items[index];
    Transform transform = machine_transform(holder->machine->side, holder->machine->mirrored);
    return (PlacedPort){
        block_plus(holder->machine->origin, offset_transformed(port->offset, transform)),
        face_transformed(port->face, transform),
        port->is_output != (holder->station->row.switched_ports >> index & 1)};
}

int holder_port_at(const Holder *holder, BlockPos cell, Face face) {
    for (size_t i = 0; i < holder_port_count(holder); i++) {
        PlacedPort port = holder_port(holder, i);
        if (block_same(port.cell, cell) && port.face == face) {
            return (int)i;
        }
    }
    return -1;
}
