/* Whether machines are whole, plants and sand go on, graves stand, and clients' copies are true. */
#include "server/game/blocks/actions.h"
#include "server/game/items/item_data.h"
#include "server/game/machines/windows.h"
#include "server/game/vitals/graves.h"
#include "server/sim/block_data.h"
#include "server/sim/mod_records.h"
#include "server/sim/timers.h"
#include "tests/simulator/simulation.h"

static void check_machine(const Sim *sim, const Machine *machine) {
    BlockPos at = machine->master;
    const Cube *cube = cubes;
    while (cube < cubes + CUBES - 1 && strcmp(cube->machine, machine->name) != 0) {
        cube++;
    }
    int whole_parts = 0;
    for (int i = 0; i < machine_box_cells(machine); i++) {
        BlockPos part = machine_box_cell(machine, i);
        const Machine *there = sim_machine_at(sim, part);
        whole_parts += there && block_same(there->master, at) &&
                       block_is_named(space_block(&sim->space, part), cube->brick);
    }
    if (whole_parts != cube->edge * cube->edge * cube->edge) {
        fail("the %s at %d %d %d has only %d parts", machine->name, at.x, at.y, at.z, whole_parts);
    }
    Container container;
    if (!container_at(sim, at, &container) || !container.station || !container.kind) {
        fail("the %s at %d %d %d has lost its slots", machine->name, at.x, at.y, at.z);
    }
}

void check_machines(Simulation *run) {
    const Sim *sim = run->sim;
    for (int i = 0; i < YARDS * YARD_CHUNKS; i++) {
        const Chunk *chunk = world_chunk(sim->world, yard_chunk(i));
        ARRAY_EACH (m, &chunk->machines) {
            const Machine *machine = chunk->machines.items[m];
            check_machine(sim, machine);
            run->tally->machines_checked +=
                chunk_same(chunk_containing(machine->master), yard_chunk(i));
        }
        size_t cursor = 0;
        for (const Station *station;
             (station = map_next(world_stations(sim->world, yard_chunk(i)), &cursor));) {
            BlockPos at = station->row.position;
            Container container;
            if (!container_at(sim, at, &container) || container.station != station ||
                !container.kind) {
                fail("the slots at %d %d %d belong to nothing", at.x, at.y, at.z);
            }
        }
    }
}

extern const Behaviour crop_behaviour, sapling_behaviour, falling_behaviour;

void check_plants_and_sand(Simulation *run) {
    const Sim *sim = run->sim;
    for (int i = 0; i < YARDS * YARD_CHUNKS; i++) {
        const Chunk *chunk = world_chunk(sim->world, yard_chunk(i));
        run->tally->falls_resumed += falling_block_in(chunk, 0) != BLOCK_AIR;
        for (int cell = CHUNK_COLUMNS; cell < 2 * SECTION_CELLS; cell++) {
            BlockId id = chunk_get(chunk, cell);
            const Growth *growth = &sim_rules(sim, id)->growth;
            bool hangs = id != BLOCK_AIR && block_is_named(sim_block_type(sim, id), "sand") &&
                         sim_block_type(sim, chunk_get(chunk, cell - CHUNK_COLUMNS))->replaceable;
            const Behaviour *due = growth->into    ? &crop_behaviour
                                   : growth->ticks ? &sapling_behaviour
                                   : hangs         ? &falling_behaviour
                                                   : NULL;
            BlockPos at = block_of_cell(yard_chunk(i), cell);
            if (due && !timer_is_set(sim, at, due)) {
                fail("the %s at %d %d %d, over %s, has no timer", sim_block_type(sim, id)->text,
                     at.x, at.y, at.z,
                     sim_block_type(sim, chunk_get(chunk, cell - CHUNK_COLUMNS))->text);
            }
            run->tally->plants_checked += growth->ticks > 0;
        }
    }
}

void check_graves(Simulation *run) {
    const Sim *sim = run->sim;
    size_t cursor = 0;
    for (const Account *account; (account = accounts_next(sim, &cursor));) {
        ARRAY_EACH (i, &account->graves) {
            BlockPos at = account->graves.items[i].cell;
            const Block *block = space_block(&sim->space, at);
            if (block && grave_has_stone(sim, account, &account->graves.items[i])) {
                run->tally->graves_checked++;
                if (!block_is_named(block, "gravestone")) {
                    fail("%s's grave at %d %d %d has no stone", account->name, at.x, at.y, at.z);
                }
            }
        }
    }
}

void check_block_timers(Simulation *run) {
    for (int i = 0; i < YARDS * YARD_CHUNKS * CHUNK_COLUMNS; i++) {
        BlockPos at = block_of_cell(yard_chunk(i / CHUNK_COLUMNS), i % CHUNK_COLUMNS);
        bool has_timer = mod_timer_left(run->sim, "bank", at) >= 0;
        if (has_timer != (mod_record(run->sim, RECORDS_DATA, "bank", at).size > 0)) {
            fail("%d %d %d has %s", at.x, at.y, at.z,
                 has_timer ? "a timer, but no data" : "data, but no timer");
        }
        run->tally->block_timers_checked += has_timer;
    }
}

void check_doors(Simulation *run) {
    for (int i = 0; i < 2 * YARDS; i++) {
        BlockPos at = block_plus(yard_middles[i / 2], (BlockPos)DOOR);
        at.y += i % 2;
        const BlockRules *rules = sim_rules(run->sim, sim_block(run->sim, at));
        if (rules->is_open) {
            fail("the door at %d %d %d was saved as a creature left it", at.x, at.y, at.z);
        }
        run->tally->doors_checked += rules->is_door;
    }
}

/* The yards have no ore, so nothing is hidden. */
static bool same_blocks(const Chunk *a, const Chunk *b) {
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        const Section *own = &a->sections[i], *other = &b->sections[i];
        if (!own->bits && !other->bits && own->uniform == other->uniform) {
            continue;
        }
        BlockId cells[2][SECTION_CELLS];
        section_unpack(own, cells[0]);
        section_unpack(other, cells[1]);
        if (memcmp(cells[0], cells[1], sizeof cells[0]) != 0) {
            return false;
        }
    }
    return true;
}

static bool same_encoding(const Chunk *a, const Chunk *b, void (*encode)(const Chunk *, Buffer *)) {
    Buffer own = {0}, other = {0};
    encode(a, &own);
    encode(b, &other);
    bool same = own.size == other.size && memcmp(own.data, other.data, own.size) == 0;
    buffer_free(&own);
    buffer_free(&other);
    return same;
}

static bool same_signs(Simulation *run, const HamletClient *client, ChunkPos position) {
    int32_t count = 0;
    Reader reader = {block_data_records(world_chunk(run->sim->world, position))};
    for (CellData record; cell_data_next(&reader, &record); count++) {
        BlockPos at = block_of_cell(position, record.cell);
        HamletSign sign;
        if (!hamlet_sign(client, at.x, at.y, at.z, &sign) ||
            !bytes_same(bytes_of_text(sign.text), record.data)) {
            return false;
        }
    }
    run->tally->signs_compared += count;
    return hamlet_signs(client, position.x, position.z, NULL, 0) == count;
}

static void check_view(Simulation *run, const Visitor *visitor) {
    const Sim *sim = run->sim;
    const Replica *replica = &visitor->client->replica;
    if (replica->chunks.count > 4 * 4) { /* with the rows that are kept just after a border */
        fail("%s holds %zu chunks", visitor->name, replica->chunks.count);
    }
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        ChunkPos at = chunk_neighbour(visitor->session->player->entity.chunk, i);
        const Chunk *copy = replica_chunk(replica, at), *real = world_chunk(sim->world, at);
        const char *wrong = !copy || !same_blocks(copy, real)                   ? "blocks"
                            : !same_encoding(copy, real, chunk_encode_machines) ? "machines"
                            : !same_encoding(copy, real, chunk_encode_drops)    ? "piles"
                            : !same_signs(run, visitor->client, at)             ? "signs"
                                                                                : NULL;
        if (wrong) {
            fail("%s has the wrong %s in chunk %d,%d", visitor->name, wrong, at.x, at.z);
        }
    }
}

/* A client gets an item's real wear, and never its mark. */
static bool same_stacks(const Sim *sim, const Stack *copy, const Stack *real, int count) {
    bool same = true;
    for (int i = 0; i < count; i++) {
        same &= copy[i].item == real[i].item && copy[i].count == real[i].count &&
                copy[i].wear == stack_wear(sim, real[i]);
    }
    return same;
}

static void check_slots(const Sim *sim, const Visitor *visitor) {
    Player *player = visitor->session->player;
    const Belongings *copy = &visitor->client->belongings;
    const Inventory *row = &player->account->inventory;
    if (!same_stacks(sim, copy->slots, row->slots, INVENTORY_SLOTS) ||
        !same_stacks(sim, copy->worn, row->worn, ARMOUR_SLOTS) || copy->selected != row->selected) {
        fail("%s has the wrong inventory", visitor->name);
    }
    Container container;
    const StationRow *open =
        window_container(sim, player, &container) ? &container.station->row : &(StationRow){0};
    if (copy->window_slots != open->slot_count ||
        !same_stacks(sim, &copy->slots[INVENTORY_SLOTS], open->slots, open->slot_count)) {
        fail("%s has the wrong window", visitor->name);
    }
}

void check_copies(Simulation *run) {
    for (const Visitor *visitor = run->visitors; visitor < run->visitors + VISITORS; visitor++) {
        if (visitor->client) {
            check_view(run, visitor);
            check_slots(run->sim, visitor);
            run->tally->copies_compared++;
        }
    }
}
