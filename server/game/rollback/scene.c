#include "server/game/rollback/scene.h"

#include "server/game/items/ground.h"
#include "server/game/items/inventory.h"
#include "server/game/items/item_data.h"
#include "server/game/machines/machines.h"
#include "server/game/machines/matcher.h"
#include "server/game/machines/waking.h"
#include "server/report/log.h"
#include "server/sim/block_data.h"
#include "server/sim/mod_records.h"

/* More than this drains by itself, later. */
enum { DRAINED_CELLS_MAX = 1 << 15 };

static void free_piles(Drops *piles) {
    ARRAY_FREE(piles);
    free(piles);
}

void scene_free(Scene *scene) {
    MAP_FREE_WITH(&scene->piles, free_piles);
    MAP_FREE_WITH(&scene->blocks, free);
    MAP_FREE_WITH(&scene->stations, free);
    MAP_FREE_WITH(&scene->inventories, free);
    map_free(&scene->broken);
    ARRAY_EACH (i, &scene->machines) {
        machine_release(scene->machines.items[i]);
    }
    ARRAY_FREE(&scene->machines);
}

static uint64_t key_of(BlockPos cell) {
    return (uint64_t)block_key(cell);
}

BlockId scene_block(const Scene *scene, BlockPos cell) {
    const BlockId *copy = map_get(&scene->blocks, key_of(cell));
    return copy ? *copy : world_lasting_block(scene->sim->world, cell);
}

static Machine *machine_at(const Scene *scene, BlockPos cell) {
    ARRAY_EACH (i, &scene->machines) {
        if (machine_has_part(scene->machines.items[i], cell)) {
            return scene->machines.items[i];
        }
    }
    Machine *machine = sim_machine_at(scene->sim, cell);
    return machine && !map_get(&scene->broken, key_of(machine->master)) ? machine : NULL;
}

static void note(const Scene *scene, HistoryKind kind, BlockPos cell, Goods taken) {
    if (!scene->is_preview && taken.count) {
        history_note(scene->sim, scene->cause,
                     (HistoryEntry){.block = cell,
                                    .kind = kind,
                                    .item = taken.item,
                                    .wear = taken.wear,
                                    .count = (int32_t)taken.count});
    }
}

/* The piles of the cell's chunk, to change. */
static Drops *piles_at(Scene *scene, BlockPos cell) {
    ChunkPos position = chunk_containing(cell);
    if (!scene->is_preview) {
        return world_change_drops(scene->sim->world, position);
    }
    Drops *copy = map_get(&scene->piles, chunk_key(position));
    if (!copy) {
        const Drops *piles = &world_chunk(scene->sim->world, position)->drops;
        map_put(&scene->piles, chunk_key(position), copy = NEW(Drops));
        ARRAY_EACH (i, piles) {
            ARRAY_PUSH(copy, piles->items[i]);
        }
    }
    return copy;
}

static void drop(Scene *scene, BlockPos cell, Stack stack) {
    if (scene->is_preview) { /* where only the column matters */
        ground_pile_up(piles_at(scene, cell), cell_of(cell), stack);
    } else {
        ground_drop(scene->sim, cell, stack);
    }
}

uint16_t scene_wear_for(Scene *scene, Goods goods) {
    Stack like = {goods.item, 1, goods.wear};
    return goods.count == 1 && !scene->is_preview ? stack_pass_data_on(scene->sim, like)
                                                  : (uint16_t)stack_wear(scene->sim, like);
}

void scene_put_on_ground(Scene *scene, BlockPos cell, Goods goods) {
    goods.wear = scene_wear_for(scene, goods);
    for (int64_t left = goods.count; left > 0; left -= STACK_MAX) {
        drop(scene, cell, (Stack){goods.item, (uint16_t)MIN_OF(left, STACK_MAX), goods.wear});
    }
    note(scene, HISTORY_GROUND, cell, (Goods){goods.item, goods.wear, -goods.count});
}

const Drops *scene_piles(const Scene *scene, ChunkPos chunk) {
    const Drops *copy = map_get(&scene->piles, chunk_key(chunk));
    return copy ? copy : &world_chunk(scene->sim->world, chunk)->drops;
}

static bool is_in_column(const Drop *pile, BlockPos cell) {
    return pile->cell % CHUNK_COLUMNS == cell_of(cell) % CHUNK_COLUMNS;
}

void scene_count_on_ground(const Scene *scene, BlockPos cell, int64_t *counts) {
    const Drops *piles = scene_piles(scene, chunk_containing(cell));
    ARRAY_EACH (i, piles) {
        const Drop *pile = &piles->items[i];
        counts[pile->item] += is_in_column(pile, cell) ? pile->count : 0;
    }
}

Goods scene_take_from_ground(Scene *scene, BlockPos cell, Goods wanted) {
    Goods taken = {wanted.item};
    const Drops *seen = scene_piles(scene, chunk_containing(cell));
    /* In a littered chunk, items join a pile of their kind anywhere. */
    int passes = seen->count >= PILES_APART_MAX ? 2 : 1;
    for (int anywhere = 0; anywhere < passes; anywhere++) {
        for (size_t i = seen->count; i-- > 0 && taken.count < wanted.count;) {
            if (seen->items[i].item != wanted.item ||
                !(anywhere || is_in_column(&seen->items[i], cell))) {
                continue;
            }
            Drops *piles = piles_at(scene, cell);
            uint32_t count = (uint32_t)MIN_OF(piles->items[i].count, wanted.count - taken.count);
            taken =
                (Goods){wanted.item, MAX_OF(taken.wear, piles->items[i].wear), taken.count + count};
            if ((piles->items[i].count -= count) == 0) {
                ARRAY_SWAP_REMOVE(piles, i);
            }
            seen = piles;
        }
    }
    note(scene, HISTORY_GROUND, cell, taken);
    return taken;
}

static Station *station_copy(Scene *scene, BlockPos position) {
    Station *copy = map_get(&scene->stations, key_of(position));
    if (!copy) {
        const Station *station = world_station(scene->sim->world, position);
        map_put(&scene->stations, key_of(position), copy = NEW(Station));
        copy->row = station ? station->row : (StationRow){position};
    }
    return copy;
}

/* With `opens`, it is given a station if it has none. */
static bool find_container(Scene *scene, BlockPos cell, bool opens, Container *container) {
    const Content *content = scene->sim->content;
    if (!scene->is_preview) {
        bool is_found = container_at(scene->sim, cell, container);
        if (is_found && opens && container->kind) {
            container_open(scene->sim, container);
        }
        return is_found && container->station;
    }
    Machine *machine = machine_at(scene, cell);
    const Multiblock *multiblock =
        machine ? multiblocks_find(&content->multiblocks, machine->name) : NULL;
    BlockPos position = machine ? machine->master : cell;
    Station *station = station_copy(scene, position);
    multiblock = multiblock && station->row.signature == multiblock->signature ? multiblock : NULL;
    const StationKind *kind = multiblock ? &multiblock->station
                              : machine  ? NULL
                                         : content->stations.of_block[scene_block(scene, cell)];
    *container = (Container){position, station, kind, machine, multiblock};
    station->row.slot_count = MAX_OF(station->row.slot_count, kind ? kind->slot_count : 0);
    return station->row.slot_count > 0;
}

static void container_changed(const Scene *scene, const Container *container) {
    if (!scene->is_preview) {
        station_changed(scene->sim, container);
    }
}

void scene_count_in_container(Scene *scene, BlockPos cell, int64_t *counts) {
    Container container;
    if (find_container(scene, cell, false, &container)) {
        const StationRow *row = &container.station->row;
        for (const Stack *stack = row->slots; stack < row->slots + row->slot_count; stack++) {
            counts[stack->item] += stack->count;
        }
    }
}

/* Stacks as worn as those wanted go first. */
Goods scene_take_from_container(Scene *scene, BlockPos cell, Goods wanted) {
    Goods taken = {wanted.item};
    Container container;
    if (!find_container(scene, cell, false, &container)) {
        return taken;
    }
    StationRow *row = &container.station->row;
    for (int any_wear = 0; any_wear < 2; any_wear++) {
        for (Stack *stack = row->slots; stack < row->slots + row->slot_count; stack++) {
            if (stack->item == wanted.item && (any_wear || stack->wear == wanted.wear) &&
                taken.count < wanted.count) {
                taken.wear = MAX_OF(taken.wear, stack->wear);
                taken.count +=
                    stack_take(stack, (int)MIN_OF(wanted.count - taken.count, STACK_MAX)).count;
            }
        }
    }
    if (taken.count) {
        container_changed(scene, &container);
    }
    note(scene, HISTORY_ITEMS, cell, taken);
    return taken;
}

Goods scene_take(Scene *scene, BlockPos cell, bool is_ground, Goods wanted) {
    bool is_gone = !machine_at(scene, cell) &&
                   !scene->sim->content->stations.of_block[scene_block(scene, cell)];
    Goods taken = is_ground ? (Goods){wanted.item} : scene_take_from_container(scene, cell, wanted);
    return !taken.count && (is_ground || is_gone) ? scene_take_from_ground(scene, cell, wanted)
                                                  : taken;
}

void scene_put_in_container(Scene *scene, BlockPos cell, Goods goods) {
    const Sim *sim = scene->sim;
    goods.wear = scene_wear_for(scene, goods);
    Stack rest = {goods.item, (uint16_t)MIN_OF(goods.count, UINT16_MAX), goods.wear};
    int64_t placed = rest.count;
    Container container;
    if (find_container(scene, cell, true, &container) && container.kind) {
        rest.count = (uint16_t)container_insert(sim, &container, rest, FEED_BY_HAND);
        if (container.kind->works) {
            rest.count = (uint16_t)slots_add(
                container_slots(sim, &container, FIRST_OUTPUT_SLOT, OUTPUT_SLOTS), rest.item,
                rest.wear, rest.count);
        }
        container_changed(scene, &container);
    }
    placed -= rest.count;
    note(scene, HISTORY_ITEMS, cell, (Goods){goods.item, goods.wear, -placed});
    scene_put_on_ground(scene, cell, (Goods){goods.item, goods.wear, goods.count - placed});
}

uint32_t scene_owner(Scene *scene, BlockPos cell) {
    Container container;
    return find_container(scene, cell, false, &container) ? container.station->row.ownership.owner
                                                          : 0;
}

void scene_set_owner(Scene *scene, BlockPos cell, uint32_t owner) {
    Container container;
    if (owner && find_container(scene, cell, true, &container)) {
        container.station->row.ownership = (Ownership){owner, owner};
        container_changed(scene, &container);
    }
}

static Mover mover_at(const Scene *scene, BlockPos cell) {
    const StationKind *kind = block_in_world(cell)
                                  ? scene->sim->content->stations.of_block[scene_block(scene, cell)]
                                  : NULL;
    return kind ? kind->mover : MOVER_NONE;
}

int scene_next_containers(const Scene *scene, BlockPos cell, BlockPos next[2]) {
    Face facing = sim_block_type(scene->sim, scene_block(scene, cell))->facing;
    int count = 0;
    if (mover_at(scene, cell) && facing != FACE_COUNT) {
        next[count++] = block_plus(cell, face_steps[facing]);
    }
    BlockPos below = block_plus(cell, face_steps[FACE_DOWN]);
    if (mover_at(scene, below) == MOVER_HOPPER && !(count && facing == FACE_DOWN)) {
        next[count++] = below;
    }
    return count;
}

bool scene_set_ports(Scene *scene, BlockPos cell, unsigned which, unsigned values) {
    Container container;
    if (!find_container(scene, cell, true, &container) || !container.kind) {
        return false;
    }
    unsigned present =
        container.machine ? (1U << container_port_count(&container)) - 1 : container.kind->sides;
    unsigned bits = (container.station->row.switched_ports ^ values) & which & present;
    if (bits && scene->is_preview) {
        container.station->row.switched_ports ^= (uint16_t)bits;
    } else if (bits) {
        container_switch(scene->sim, scene->cause, &container, cell, bits);
    }
    return bits != 0;
}

void scene_set_text(Scene *scene, BlockPos cell, const char *text, bool is_wiping) {
    Bytes present = block_data(scene->sim, cell), given = bytes_of_text(text);
    if (!scene->is_preview && block_is_sign(sim_block_type(scene->sim, scene_block(scene, cell))) &&
        (is_wiping ? bytes_same(present, given) : !present.size)) {
        Change change = {scene->sim, scene->cause};
        change_set_data(&change, cell, is_wiping ? (Bytes){0} : given);
        (void)change_commit(&change,
                            &(Verdict){0}); /* in a chunk that is full of text, it stays blank */
    }
}

void scene_set_mod_data(Scene *scene, BlockPos cell, BlockId block, const char *mod, Bytes data) {
    Sim *sim = scene->sim;
    if (!scene->is_preview &&
        sim_block_type(sim, scene_block(scene, cell))->family ==
            sim_block_type(sim, block)->family &&
        !mod_data_restore(sim, mod, cell, data)) {
        log_line(LOG_WARNING,
                 "the block at %d %d %d is back without the data of %s, as its chunk is full",
                 cell.x, cell.y, cell.z, mod);
    }
}

void scene_note_gain(const Scene *scene, BlockPos cell, Goods gain) {
    note(scene, HISTORY_GAIN, cell, gain);
}

/* As machines.c does for a real change. */
static void spill_copy(Scene *scene, BlockPos position, BlockPos cell) {
    StationRow *row = &station_copy(scene, position)->row;
    for (const Stack *stack = row->slots; stack < row->slots + row->slot_count; stack++) {
        if (stack->count) {
            drop(scene, cell, *stack);
        }
    }
    *row = (StationRow){position};
}

static void set_copy(Scene *scene, BlockPos cell, BlockId block, bool is_restating) {
    Machine *machine = machine_at(scene, cell);
    bool has_station =
        map_get(&scene->stations, key_of(cell)) || world_station(scene->sim->world, cell);
    if (machine || (has_station && !is_restating)) {
        spill_copy(scene, machine ? machine->master : cell, cell);
    }
    if (machine) {
        size_t formed = scene->machines.count;
        map_put(&scene->broken, key_of(machine->master), scene);
        ARRAY_REMOVE(&scene->machines, machine);
        if (scene->machines.count < formed) {
            machine_release(machine);
        }
    }
    free(map_put(&scene->blocks, key_of(cell), memory_copy(&block, sizeof block)));
}

static bool is_flowing(const Sim *sim, BlockPos cell) {
    return block_in_world(cell) && world_area_ready(sim->world, chunk_containing(cell)) &&
           block_is_flowing(space_block(&sim->space, cell)) && !sim_machine_at(sim, cell);
}

/* At once, or it would wash away again what has been put back. What still has a source returns. */
static void drain_round(const Scene *scene, BlockPos start) {
    BulkChange bulk = {scene->sim, scene->cause};
    bulk.cause.through = "water";
    for (size_t done = 0; done <= bulk.changed.count && done < DRAINED_CELLS_MAX; done++) {
        BlockPos centre = done ? bulk.changed.items[done - 1] : start;
        for (Face face = 0; face <= FACE_COUNT; face++) {
            BlockPos cell = face < FACE_COUNT ? block_plus(centre, face_steps[face]) : centre;
            if (is_flowing(scene->sim, cell)) {
                bulk_set_block(&bulk, cell, BLOCK_AIR);
            }
        }
    }
    bulk_finish(&bulk);
}

void scene_set_block(Scene *scene, BlockPos cell, BlockId block, bool is_restating, Goods gain) {
    BlockId before = scene_block(scene, cell);
    /* Water that still has a source flows back by itself. */
    block = block_is_flowing(sim_block_type(scene->sim, block)) ? BLOCK_AIR : block;
    if (before == block) {
        scene_note_gain(scene, cell, gain);
        return;
    }
    if (scene->is_preview) {
        set_copy(scene, cell, block, is_restating);
        return;
    }
    Change change = {scene->sim, scene->cause, .only_records_gains = true};
    (is_restating ? change_restate_block : change_set_block)(&change, cell, block);
    change_add_gain(&change, cell, gain.item, (int)gain.count);
    change_apply(&change);
    if (sim_block_type(scene->sim, before)->shape == SHAPE_LIQUID) {
        drain_round(scene, cell);
    }
}

bool scene_take_apart(Scene *scene, BlockPos cell, uint32_t owner) {
    Container container;
    if (!find_container(scene, cell, false, &container) || !container.machine ||
        container.station->row.ownership.owner != owner ||
        station_row_holds_items(&container.station->row)) {
        return false;
    }
    if (scene->is_preview) {
        set_copy(scene, cell, scene_block(scene, cell), false);
    } else {
        Change change = {scene->sim, scene->cause};
        change_set_block(&change, cell, scene_block(scene, cell));
        change_apply(&change);
    }
    return true;
}

void scene_disown(Scene *scene, BlockPos cell, uint32_t owner) {
    Container container;
    if (find_container(scene, cell, false, &container) && container.machine &&
        container.station->row.ownership.owner == owner) {
        container.station->row.ownership = (Ownership){0};
        container_changed(scene, &container);
    }
}

static const Block *free_block(const void *context, BlockPos cell) {
    const Scene *scene = context;
    bool is_free = block_in_world(cell) && world_chunk(scene->sim->world, chunk_containing(cell)) &&
                   !sim_is_set_aside(scene->sim, cell) && !machine_at(scene, cell);
    return is_free ? &scene->sim->content->blocks.items[scene_block(scene, cell)] : NULL;
}

static void form_copy(Scene *scene, Machine *machine, const Multiblock *multiblock,
                      BlockPos outside) {
    for (int i = 0; i < machine_box_cells(machine); i++) {
        BlockPos part = machine_box_cell(machine, i);
        if (machine_has_part(machine, part) &&
            scene->sim->content->stations.of_block[scene_block(scene, part)]) {
            spill_copy(scene, part, outside);
        }
    }
    ARRAY_PUSH(&scene->machines, machine);
    station_copy(scene, machine->master)->row =
        (StationRow){machine->master, multiblock->signature};
}

void scene_form(Scene *scene, const HistoryEntry *breaking) {
    const BrokenMachine *broken = &breaking->machine;
    Match match = {multiblocks_find(&scene->sim->content->multiblocks, broken->name), broken->side,
                   broken->mirrored, broken->origin};
    if (!match.multiblock || !match_holds(&match, free_block, scene)) {
        return;
    }
    Machine *machine = machine_of_match(&match);
    if (!machine_has_part(machine, breaking->block)) { /* its template has changed since */
        machine_release(machine);
        return;
    }
    if (scene->is_preview) {
        form_copy(scene, machine, match.multiblock, breaking->block);
    } else if (!machine_form(scene->sim, scene->cause, machine, match.multiblock,
                             breaking->block)) {
        return;
    }
    Container container;
    if (find_container(scene, breaking->block, true, &container)) {
        container.station->row.switched_ports =
            broken->switched_ports & (uint16_t)((1U << match.multiblock->ports.count) - 1);
        container.station->row.ownership = (Ownership){breaking->owner, breaking->owner};
        container_changed(scene, &container);
    }
}

Slots scene_belongings(Scene *scene, Account *account, size_t index) {
    Slots slots = belongings_at(scene->sim, account, index);
    if (!scene->is_preview) {
        inventory_changed(scene->sim, account);
        return slots;
    }
    uint64_t key = (uint64_t)account->id << 32 | index;
    if (!map_get(&scene->inventories, key)) {
        map_put(&scene->inventories, key,
                memory_copy(slots.stacks, (size_t)slots.count * sizeof(Stack)));
    }
    slots.stacks = map_get(&scene->inventories, key);
    return slots;
}
