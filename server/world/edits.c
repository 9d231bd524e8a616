#include "server/world/edits.h"

#include "server/world/slot.h"

Chunk *slot_change_unseen(World *world, Slot *slot, Urgency urgency) {
    bool was_saved = !slot->unsaved_revision;
    slot->unsaved_revision = ++world->clock;
    if (!slot->to_save.list ||
        (urgency == SAVE_NOW && slot->to_save.list != &world->to_save[SAVE_NOW])) {
        list_append(&world->to_save[urgency], &slot->to_save);
    }
    if (was_saved) {
        cache_review(world, slot);
    }
    return chunk_make_writable(&slot->chunk);
}

static void note_for_viewers(World *world, Slot *slot) {
    slot->blocks.wanted_revision = ++world->clock;
    if (!slot->changed.list) {
        list_append(&world->changed, &slot->changed);
        cache_review(world, slot);
    }
}

static Chunk *begin_change(World *world, Slot *slot, Urgency urgency) {
    note_for_viewers(world, slot);
    return slot_change_unseen(world, slot, urgency);
}

Drops *world_change_drops(World *world, ChunkPos position) {
    Slot *slot = slot_at(world, position);
    slot->changed_drops = true;
    return &begin_change(world, slot, SAVE_NOW)->drops;
}

Buffer *world_change_attachment(World *world, ChunkPos position, const char *name,
                                Urgency urgency) {
    return chunk_change_attachment(slot_change_unseen(world, slot_at(world, position), urgency),
                                   name);
}

void world_mark_unsettled(World *world, BlockPos block, Urgency urgency) {
    Chunk *chunk = slot_change_unseen(world, slot_at(world, chunk_containing(block)), urgency);
    Buffer *marks = chunk_change_attachment(chunk, "water marks");
    if (!marks->size) {
        memset(buffer_extend(marks, CHUNK_CELLS / 8), 0, CHUNK_CELLS / 8);
    }
    marks->data[cell_of(block) / 8] |= (uint8_t)(1 << cell_of(block) % 8);
}

size_t world_take_unsettled(World *world, ChunkPos position, uint16_t *cells, size_t most) {
    Chunk *chunk = slot_change_unseen(world, slot_at(world, position), SAVE_LATER);
    Buffer *marks = chunk_change_attachment(chunk, "water marks");
    size_t count = 0;
    for (size_t at = 0; at < marks->size; at++) {
        for (uint8_t *bits = &marks->data[at]; *bits; *bits &= *bits - 1) {
            if (count == most) {
                return count;
            }
            cells[count++] = (uint16_t)(at * 8 + __builtin_ctz(*bits));
        }
    }
    buffer_free(marks);
    return count;
}

static void note_cell(Slot *slot, BlockPos block) {
    bool first = slot->changed_cells.count == 0;
    slot->changed_low = first ? block : block_lowest(slot->changed_low, block);
    slot->changed_high = first ? block : block_highest(slot->changed_high, block);
    if (slot->changed_cells.count <= CHANGED_CELLS_MAX) {
        ARRAY_PUSH(&slot->changed_cells, (uint16_t)cell_of(block));
    }
}

/* Ore beside a block that starts or stops hiding it may now show, or not. */
static void note_ore_beside(World *world, Slot *own, BlockPos block) {
    for (Face face = 0; face < FACE_COUNT; face++) {
        BlockPos next = block_plus(block, face_steps[face]);
        ChunkPos position = chunk_containing(next);
        Slot *slot = chunk_same(position, own->position) ? own : slot_at(world, position);
        if (next.y >= 0 && next.y < CHUNK_HEIGHT &&
            world->setup->ore_mask.is_ore[chunk_get(slot->chunk, cell_of(next))]) {
            note_for_viewers(world, slot);
            note_cell(slot, next);
        }
    }
}

void world_set_block(World *world, BlockPos block, BlockId id, Urgency urgency) {
    Slot *slot = slot_at(world, chunk_containing(block));
    const Block *blocks = world->setup->content.blocks.items;
    if (blocks[chunk_get(slot->chunk, cell_of(block))].hides != blocks[id].hides) {
        note_ore_beside(world, slot, block);
    }
    chunk_set(begin_change(world, slot, urgency), cell_of(block), id);
    note_cell(slot, block);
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
    return begin_change(world, slot, SAVE_NOW);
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
    for (int i = slots_of(world, machine, slots) - 1; i >= 0; i--) {
        chunk_remove_machine(begin_machine_change(world, slots[i]), machine->master);
    }
}

void world_set_machine_working(World *world, Machine *machine, bool working) {
    Machine *changed = machine_copy(machine);
    changed->working = working;
    Slot *slots[NEIGHBOURHOOD];
    for (int i = slots_of(world, changed, slots) - 1; i >= 0; i--) {
        note_for_viewers(world, slots[i]);
        slots[i]->changed_machines = true;
        Chunk *chunk = chunk_make_writable(&slots[i]->chunk);
        chunk_remove_machine(chunk, changed->master);
        ARRAY_PUSH(&chunk->machines, machine_retain(changed));
    }
    machine_release(changed);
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
        if (slot && (reached || (slot == changed && slot->changed_machines))) {
            slot->mesh.wanted_revision = world->clock;
            slot_review(world, slot);
            if (slot->hashed_revision) { /* or nobody can have a mesh of it */
                listener->mesh_changed(listener->context, position);
            }
        }
    }
}

void world_publish_changes(World *world, const ChangeListener *listener) {
    while (world->changed.first) {
        Slot *slot = LIST_OWNER(world->changed.first, Slot, changed);
        list_remove(&slot->changed);
        listener->blocks_changed(
            listener->context,
            &(ChunkChange){slot->position, slot->chunk, slot->changed_cells.items,
                           slot->changed_cells.count, slot->changed_machines, slot->changed_drops});
        outdate_meshes(world, slot, listener);
        ARRAY_FREE(&slot->changed_cells);
        slot->changed_machines = slot->changed_drops = false;
        slot_review(world, slot);
    }
}

void world_save_some(World *world, size_t share) {
    List *later = &world->to_save[SAVE_LATER];
    size_t count = 0;
    for (const ListLink *link = later->first; link; link = link->next) {
        count++;
    }
    for (count = (count + share - 1) / share; count > 0 && later->first; count--) {
        list_append(&world->to_save[SAVE_NOW], later->first);
    }
}

bool world_has_changes_to_save(const World *world) {
    return world->to_save[SAVE_NOW].first != NULL;
}

void world_fill_batch(World *world, SaveBatch *batch) {
    stations_fill_batch(world, batch);
    while (world_has_changes_to_save(world)) {
        Slot *slot = LIST_OWNER(list_take_first(&world->to_save[SAVE_NOW]), Slot, to_save);
        if (!slot->is_set_aside) { /* whatever was let through, its row is not written over */
            ARRAY_PUSH(&batch->chunks, (ChunkSnapshot){slot->position, chunk_retain(slot->chunk),
                                                       slot->unsaved_revision});
        }
    }
}

void world_settle_batch(World *world, const SaveBatch *batch) {
    stations_settle_batch(world, batch);
    ARRAY_EACH (i, &batch->chunks) {
        const ChunkSnapshot *snapshot = &batch->chunks.items[i];
        Slot *slot = slot_at(world, snapshot->position);
        if (!batch->committed) {
            list_append(&world->to_save[SAVE_NOW], &slot->to_save);
        } else if (snapshot->revision == slot->unsaved_revision) {
            slot->unsaved_revision = 0;
            cache_review(world, slot);
        }
    }
}
