#include "server/world/edits.h"

#include "protocol/base/numbers.h"
#include "server/world/slot.h"

/* Notes that the slot is about to change, and returns the chunk to change. */
static Chunk *begin_change(World *world, Slot *slot) {
    slot->blocks.wanted_revision = ++world->clock;
    slot->unsaved = true;
    if (!slot->to_save.list) {
        list_append(&world->to_save, &slot->to_save);
    }
    if (!slot->changed.list) {
        list_append(&world->changed, &slot->changed);
        cache_review(world, slot);
    }
    return chunk_make_writable(&slot->chunk);
}

void world_set_block(World *world, BlockPos block, BlockId id) {
    Slot *slot = slot_at(world, chunk_containing(block));
    chunk_set(begin_change(world, slot), cell_of(block), id);
    bool first = slot->changed_cells.count == 0;
    slot->changed_low = first ? block : block_lowest(slot->changed_low, block);
    slot->changed_high = first ? block : block_highest(slot->changed_high, block);
    if (slot->changed_cells.count <= CHANGED_CELLS_MAX) {
        ARRAY_PUSH(&slot->changed_cells, (uint16_t)cell_of(block));
    }
}

/* The slots that the machine reaches into. Returns how many. */
static int slots_of(World *world, const Machine *machine, Slot *slots[NEIGHBOURHOOD]) {
    int count = 0;
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        ChunkPos position = chunk_neighbour(chunk_containing(machine->master), i);
        if (machine_touches(machine, position)) {
            slots[count++] = slot_at(world, position);
        }
    }
    return count;
}

static Chunk *begin_machine_change(World *world, Slot *slot) {
    slot->changed_machines = true;
    return begin_change(world, slot);
}

bool world_add_machine(World *world, Machine *machine) {
    Slot *slots[NEIGHBOURHOOD];
    int count = slots_of(world, machine, slots);
    bool has_room = true;
    for (int i = 0; i < count; i++) {
        has_room &= slots[i]->chunk->machines.count < CHUNK_MACHINES_MAX;
    }
    for (int i = 0; i < count && has_room; i++) {
        Chunk *chunk = begin_machine_change(world, slots[i]);
        ARRAY_PUSH(&chunk->machines, machine_retain(machine));
    }
    machine_release(machine);
    return has_room;
}

void world_remove_machine(World *world, Machine *machine) {
    Slot *slots[NEIGHBOURHOOD];
    machine_retain(machine);
    for (int i = slots_of(world, machine, slots) - 1; i >= 0; i--) {
        chunk_remove_machine(begin_machine_change(world, slots[i]), machine->master);
    }
    machine_release(machine);
}

/* How many blocks lie between a span of cells and a chunk, along one axis; 1 if they touch. */
static int32_t gap(int32_t low, int32_t high, int32_t chunk) {
    return MAX_OF(0,
                  MAX_OF(chunk * CHUNK_EDGE - high, low - (chunk * CHUNK_EDGE + CHUNK_EDGE - 1)));
}

static void outdate_meshes(World *world, const Slot *changed, const ChangeListener *listener) {
    BlockPos low = changed->changed_low, high = changed->changed_high;
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        ChunkPos position = chunk_neighbour(changed->position, i);
        Slot *slot = slot_at(world, position);
        bool reached =
            changed->changed_cells.count &&
            gap(low.x, high.x, position.x) + gap(low.z, high.z, position.z) <= MESH_INFLUENCE;
        if (slot && (reached || slot == changed)) {
            slot->mesh.wanted_revision = world->clock;
            slot_review(world, slot);
            listener->mesh_changed(listener->context, position);
        }
    }
}

void world_publish_changes(World *world, const ChangeListener *listener) {
    /* A mesh that was started between a change and this call must not pass for up to date. */
    world->clock += world->changed.first != NULL;
    while (world->changed.first) {
        Slot *slot = LIST_OWNER(world->changed.first, Slot, changed);
        list_remove(&slot->changed);
        listener->blocks_changed(listener->context,
                                 &(ChunkChange){slot->position, slot->chunk,
                                                slot->changed_cells.items,
                                                slot->changed_cells.count, slot->changed_machines});
        outdate_meshes(world, slot, listener);
        ARRAY_FREE(&slot->changed_cells);
        slot->changed_machines = false;
    }
}

bool world_has_changes_to_save(const World *world) {
    return world->to_save.first != NULL;
}

void world_fill_batch(World *world, SaveBatch *batch) {
    while (world->to_save.first) {
        Slot *slot = LIST_OWNER(world->to_save.first, Slot, to_save);
        list_remove(&slot->to_save);
        ARRAY_PUSH(&batch->chunks, (ChunkSnapshot){slot->position, chunk_retain(slot->chunk),
                                                   slot->blocks.wanted_revision});
    }
}

void world_settle_batch(World *world, const SaveBatch *batch) {
    ARRAY_EACH (i, &batch->chunks) {
        const ChunkSnapshot *snapshot = &batch->chunks.items[i];
        Slot *slot = slot_at(world, snapshot->position);
        if (!batch->committed) {
            list_append(&world->to_save, &slot->to_save);
        } else if (snapshot->revision == slot->blocks.wanted_revision) {
            slot->unsaved = false;
            cache_review(world, slot);
        }
    }
}
