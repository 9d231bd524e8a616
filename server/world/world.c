/* The world's life, and looking things up in it. */
#include "server/world/chunk_entry.h"

World *world_create(const Setup *setup, WorldLimits limits, Wake wake, Error *error) {
    Pool *pool = pool_start(setup, wake, error);
    if (!pool) {
        return NULL;
    }
    World *world = NEW(World);
    *world = (World){.setup = setup, .limits = limits, .pool = pool, .clock = 1};
    return world;
}

void world_destroy(World *world) {
    pool_stop(world->pool);
    MAP_FREE_WITH(&world->entries, entry_free);
    row_changes_free(&world->removed_rows);
    ARRAY_FREE(&world->pins);
    damage_free(&world->damage);
    free(world);
}

Generator *world_generator(const World *world) {
    return world->setup->generator;
}

WorldStats world_stats(const World *world) {
    WorldStats stats = world->stats;
    stats.damaged_rows = world->damage.count;
    return stats;
}

Damage *world_damage(World *world) {
    return &world->damage;
}

static const Chunk *chunk_at(const void *world, ChunkPos position) {
    return world_chunk(world, position);
}

Space world_space(const World *world) {
    return (Space){&world->setup->content.blocks, chunk_at, world};
}

const Chunk *world_chunk(const World *world, ChunkPos position) {
    const ChunkEntry *entry = entry_at(world, position);
    return entry && entry->stage == STAGE_POPULATED ? entry->chunk : NULL;
}

/* Each lookup is a chain of cache misses. Taken a link at a time for all, they overlap. */
void world_prefetch(const World *world, const BlockPos *blocks, int count) {
    const ChunkEntry *entries[PREFETCH_MAX];
    const Section *sections[PREFETCH_MAX];
    for (int i = 0; i < count; i++) {
        entries[i] = entry_at(world, chunk_containing(blocks[i]));
        memory_prefetch(entries[i], 1);
    }
    for (int i = 0; i < count; i++) {
        const Chunk *chunk = entries[i] ? entries[i]->chunk : NULL;
        sections[i] =
            chunk && block_in_world(blocks[i]) ? &chunk->sections[blocks[i].y / CHUNK_EDGE] : NULL;
        if (sections[i]) {
            memory_prefetch(sections[i], 1);
            memory_prefetch(&chunk->drops, 1);
        }
    }
    for (int i = 0; i < count; i++) {
        const Section *section = sections[i];
        int cell = cell_of(blocks[i]) % SECTION_CELLS;
        if (section && section->bits) {
            memory_prefetch(section->palette, 1);
            for (int near = cell - CHUNK_COLUMNS; near <= cell + 2 * CHUNK_COLUMNS;
                 near += CHUNK_COLUMNS) {
                memory_prefetch(
                    &section->cells[CLAMP(near, 0, SECTION_CELLS - 1) * section->bits / 8], 1);
            }
        }
    }
}

const Surface *world_surface(const World *world, ChunkPos position) {
    const ChunkEntry *entry = entry_at(world, position);
    return entry ? entry->surface : NULL;
}

static const PayloadState *payload_state(const World *world, ChunkPos position, Need need) {
    const ChunkEntry *entry = entry_at(world, position);
    return !entry ? NULL : need == NEED_MESH_PAYLOAD ? &entry->mesh : &entry->blocks;
}

const Payload *world_payload(const World *world, ChunkPos position, Need need) {
    const PayloadState *state = payload_state(world, position, need);
    return state && state->payload.revision ? &state->payload : NULL;
}

uint64_t world_revision(const World *world, ChunkPos position, Need need) {
    const PayloadState *state = payload_state(world, position, need);
    return state ? state->wanted_revision : world->clock;
}

bool world_area_ready(const World *world, ChunkPos position) {
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        if (!world_chunk(world, chunk_neighbour(position, i))) {
            return false;
        }
    }
    return true;
}

const char *world_chunk_failure(const World *world, ChunkPos position) {
    const ChunkEntry *entry = entry_at(world, position);
    return entry ? entry->failure : NULL;
}

const char *world_area_failure(const World *world, ChunkPos position) {
    const char *failure = NULL;
    for (int i = 0; i < NEIGHBOURHOOD && world->failed_entries && !failure; i++) {
        failure = world_chunk_failure(world, chunk_neighbour(position, i));
    }
    return failure;
}

bool world_is_set_aside(const World *world, ChunkPos position) {
    const ChunkEntry *entry = world->damage.count ? entry_at(world, position) : NULL;
    return entry && entry->is_set_aside;
}

BlockId world_shown_block(const World *world, BlockPos block) {
    const Chunk *chunks[NEIGHBOURHOOD];
    BlockId id = chunk_get(world_chunk(world, chunk_containing(block)), cell_of(block));
    if (!world->setup->ore_mask.is_ore[id]) {
        return id;
    }
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        chunks[i] = world_chunk(world, chunk_neighbour(chunk_containing(block), i));
    }
    return ore_mask_cell(&world->setup->ore_mask, chunks, cell_of(block));
}
