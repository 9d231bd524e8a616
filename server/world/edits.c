#include "server/world/edits.h"

#include "server/world/chunk_entry.h"

Chunk *entry_change_unseen(World *world, ChunkEntry *entry, Urgency urgency) {
    bool was_saved = !entry->unsaved_revision;
    entry->unsaved_revision = ++world->clock;
    entry->is_untouched = false;
    if (!entry->to_save.list ||
        (urgency == SAVE_NOW && entry->to_save.list != &world->to_save[SAVE_NOW])) {
        list_append(&world->to_save[urgency], &entry->to_save);
    }
    if (was_saved) {
        cache_review(world, entry);
    }
    return chunk_make_writable(&entry->chunk);
}

static void note_for_viewers(World *world, ChunkEntry *entry) {
    entry->blocks.wanted_revision = ++world->clock;
    if (!entry->changed.list) {
        list_append(&world->changed, &entry->changed);
        cache_review(world, entry);
    }
}

static Chunk *begin_change(World *world, ChunkEntry *entry, Urgency urgency) {
    note_for_viewers(world, entry);
    return entry_change_unseen(world, entry, urgency);
}

Drops *world_change_drops(World *world, ChunkPos position) {
    ChunkEntry *entry = entry_at(world, position);
    entry->changed_drops = true;
    return &begin_change(world, entry, SAVE_NOW)->drops;
}

Buffer *world_change_attachment(World *world, ChunkPos position, const char *name,
                                Urgency urgency) {
    return chunk_change_attachment(entry_change_unseen(world, entry_at(world, position), urgency),
                                   name);
}

void world_note_data(World *world, BlockPos block) {
    ChunkEntry *entry = entry_at(world, chunk_containing(block));
    note_for_viewers(world, entry);
    if (entry->changed_data.count <= CHANGED_DATA_MAX) {
        ARRAY_PUSH(&entry->changed_data, (uint16_t)cell_of(block));
    }
}

void world_save_now(World *world, ChunkPos position) {
    entry_change_unseen(world, entry_at(world, position), SAVE_NOW);
}

void world_unstore_chunk(World *world, ChunkPos position) {
    ARRAY_FREE(world_change_drops(world, position));
    ChunkEntry *entry = entry_at(world, position);
    ARRAY_EACH (i, &entry->chunk->attachments) {
        buffer_free(&entry->chunk->attachments.items[i].bytes);
    }
    entry->is_untouched = true;
}

static void note_cell(ChunkEntry *entry, BlockPos block) {
    bool first = entry->changed_cells.count == 0;
    entry->changed_low = first ? block : block_lowest(entry->changed_low, block);
    entry->changed_high = first ? block : block_highest(entry->changed_high, block);
    if (entry->changed_cells.count <= CHANGED_CELLS_MAX) {
        ARRAY_PUSH(&entry->changed_cells, (uint16_t)cell_of(block));
    }
}

/* Ore beside a block that starts or stops hiding it may now show, or not. */
static void note_ore_beside(World *world, ChunkEntry *own, BlockPos block) {
    for (Face face = 0; face < FACE_COUNT; face++) {
        BlockPos next = block_plus(block, face_steps[face]);
        ChunkPos position = chunk_containing(next);
        ChunkEntry *entry = chunk_same(position, own->position) ? own : entry_at(world, position);
        if (next.y >= 0 && next.y < CHUNK_HEIGHT &&
            world->setup->ore_mask.is_ore[chunk_get(entry->chunk, cell_of(next))]) {
            note_for_viewers(world, entry);
            note_cell(entry, next);
        }
    }
}

static size_t lasting_index(const ChunkEntry *entry, BlockPos block) {
    size_t at = 0;
    while (at < entry->lasting.count && !block_same(entry->lasting.items[at].cell, block)) {
        at++;
    }
    return at;
}

static void show_block(World *world, ChunkEntry *entry, BlockPos block, BlockId id) {
    const Block *blocks = world->setup->content.blocks.items;
    if (blocks[chunk_get(entry->chunk, cell_of(block))].hides != blocks[id].hides) {
        note_ore_beside(world, entry, block);
    }
    size_t passing = lasting_index(entry, block);
    if (passing < entry->lasting.count) {
        ARRAY_SWAP_REMOVE(&entry->lasting, passing);
    }
    note_for_viewers(world, entry);
    chunk_set(chunk_make_writable(&entry->chunk), cell_of(block), id);
    note_cell(entry, block);
}

void world_set_block(World *world, BlockPos block, BlockId id, Urgency urgency) {
    ChunkEntry *entry = entry_at(world, chunk_containing(block));
    show_block(world, entry, block, id);
    entry_change_unseen(world, entry, urgency);
}

void world_set_passing_block(World *world, BlockPos block, BlockId id) {
    ChunkEntry *entry = entry_at(world, chunk_containing(block));
    BlockId lasting = world_lasting_block(world, block);
    if (id != chunk_get(entry->chunk, cell_of(block))) {
        show_block(world, entry, block, id);
        if (id != lasting) {
            ARRAY_PUSH(&entry->lasting, (BlockOverride){block, lasting});
        }
    }
}

BlockId world_lasting_block(const World *world, BlockPos block) {
    const ChunkEntry *entry = entry_at(world, chunk_containing(block));
    size_t at = lasting_index(entry, block);
    return at < entry->lasting.count ? entry->lasting.items[at].block
                                     : chunk_get(entry->chunk, cell_of(block));
}

Chunk *world_lasting_chunk(const World *world, ChunkPos position) {
    const ChunkEntry *entry = entry_at(world, position);
    Chunk *chunk = chunk_retain(entry->chunk);
    ARRAY_EACH (i, &entry->lasting) {
        BlockOverride lasting = entry->lasting.items[i];
        chunk_set(chunk_make_writable(&chunk), cell_of(lasting.cell), lasting.block);
    }
    return chunk;
}

/* The entries of the chunks that the machine reaches into. Returns how many. */
static int entries_of(World *world, const Machine *machine, ChunkEntry *entries[NEIGHBOURHOOD]) {
    int count = 0;
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        ChunkPos position = chunk_neighbour(chunk_containing(machine->master), i);
        if (machine_touches(machine, position)) {
            entries[count++] = entry_at(world, position);
        }
    }
    return count;
}

static Chunk *begin_machine_change(World *world, ChunkEntry *entry) {
    entry->changed_machines = true;
    return begin_change(world, entry, SAVE_NOW);
}

bool world_add_machine(World *world, Machine *machine) {
    ChunkEntry *entries[NEIGHBOURHOOD];
    int count = entries_of(world, machine, entries);
    bool has_room = true;
    for (int i = 0; i < count; i++) {
        has_room &= entries[i]->chunk->machines.count < CHUNK_MACHINES_MAX;
    }
    for (int i = 0; i < count && has_room; i++) {
        Chunk *chunk = begin_machine_change(world, entries[i]);
        ARRAY_PUSH(&chunk->machines, machine_retain(machine));
    }
    machine_release(machine);
    return has_room;
}

void world_remove_machine(World *world, Machine *machine) {
    ChunkEntry *entries[NEIGHBOURHOOD];
    for (int i = entries_of(world, machine, entries) - 1; i >= 0; i--) {
        chunk_remove_machine(begin_machine_change(world, entries[i]), machine->master);
    }
}

void world_set_machine_working(World *world, Machine *machine, bool working) {
    Machine *changed = machine_copy(machine);
    changed->working = working;
    ChunkEntry *entries[NEIGHBOURHOOD];
    for (int i = entries_of(world, changed, entries) - 1; i >= 0; i--) {
        note_for_viewers(world, entries[i]);
        entries[i]->changed_machines = true;
        Chunk *chunk = chunk_make_writable(&entries[i]->chunk);
        chunk_remove_machine(chunk, changed->master);
        ARRAY_PUSH(&chunk->machines, machine_retain(changed));
    }
    machine_release(changed);
}

void world_set_block_working(World *world, BlockPos block, bool working) {
    ChunkEntry *entry = entry_at(world, chunk_containing(block));
    size_t count = entry->chunk->working.count, at = 0;
    while (at < count && entry->chunk->working.items[at] != cell_of(block)) {
        at++;
    }
    if (working == (at < count) || at == CHUNK_WORKING_MAX) {
        return;
    }
    note_for_viewers(world, entry);
    entry->changed_working = true;
    Chunk *chunk = chunk_make_writable(&entry->chunk);
    if (working) {
        ARRAY_PUSH(&chunk->working, (uint16_t)cell_of(block));
    } else {
        ARRAY_SWAP_REMOVE(&chunk->working, at);
    }
}

/* How many blocks lie between a span of cells and a chunk, along one axis; 1 if they touch. */
static int32_t gap(int32_t low, int32_t high, int32_t chunk) {
    return MAX_OF(0,
                  MAX_OF(chunk * CHUNK_EDGE - high, low - (chunk * CHUNK_EDGE + CHUNK_EDGE - 1)));
}

static void outdate_meshes(World *world, const ChunkEntry *changed,
                           const ChangeListener *listener) {
    BlockPos low = changed->changed_low, high = changed->changed_high;
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        ChunkPos position = chunk_neighbour(changed->position, i);
        ChunkEntry *entry = entry_at(world, position);
        bool reached =
            changed->changed_cells.count &&
            gap(low.x, high.x, position.x) + gap(low.z, high.z, position.z) <= MESH_INFLUENCE;
        bool looks_changed =
            entry == changed && (entry->changed_machines || entry->changed_working);
        if (entry && (reached || looks_changed)) {
            entry->mesh.wanted_revision = world->clock;
            entry_review(world, entry);
        }
        if (reached || looks_changed) { /* a viewer may have the mesh of one that was let go */
            listener->mesh_changed(listener->context, position);
        }
    }
}

void world_publish_changes(World *world, const ChangeListener *listener) {
    while (world->changed.first) {
        ChunkEntry *entry = LIST_OWNER(world->changed.first, ChunkEntry, changed);
        list_remove(&entry->changed);
        listener->blocks_changed(listener->context,
                                 &(ChunkChange){entry->position, entry->chunk,
                                                entry->changed_cells.items,
                                                entry->changed_cells.count, entry->changed_machines,
                                                entry->changed_drops, entry->changed_data.items,
                                                entry->changed_data.count, entry->changed_working});
        outdate_meshes(world, entry, listener);
        ARRAY_FREE(&entry->changed_cells);
        ARRAY_FREE(&entry->changed_data);
        entry->changed_machines = entry->changed_working = entry->changed_drops = false;
        entry_review(world, entry);
    }
}
