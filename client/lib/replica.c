#include "client/lib/replica.h"

#include "protocol/wire/content_hash.h"

enum { CHUNKS_HELD_MAX = (2 * REPLICA_VIEW_MAX + 1) * (2 * REPLICA_VIEW_MAX + 1) };
enum { CHUNKS_POOLED_MAX = 1 << 15 };

typedef struct {
    ChunkPos position;
    unsigned sections; /* which of them it has */
    ChunkMesh mesh;
} MeshPart;

const Chunk *replica_chunk(const Replica *replica, ChunkPos position) {
    return chunk_in_world(position) ? map_get(&replica->chunks, chunk_key(position)) : NULL;
}

/* Kept with the chunk, so that they go when it is replaced or unloaded. */
static const char signs_attachment[] = "signs";

Bytes replica_signs(const Replica *replica, ChunkPos position) {
    const Chunk *chunk = replica_chunk(replica, position);
    return chunk ? chunk_attachment(chunk, signs_attachment) : (Bytes){0};
}

const ChunkMesh *replica_mesh(const Replica *replica, ChunkPos position) {
    MeshPart *held =
        chunk_in_world(position) ? map_get(&replica->meshes, chunk_key(position)) : NULL;
    return held ? &held->mesh : NULL;
}

static const Chunk *chunk_at(const void *replica, ChunkPos position) {
    return replica_chunk(replica, position);
}

Space replica_space(const Replica *replica) {
    return (Space){&replica->blocks, chunk_at, replica};
}

static Reader expand(Replica *replica, Bytes frame, int64_t raw_size) {
    Reader reader = {0};
    reader.failed = !expand_bytes(&replica->compressor, frame, (size_t)raw_size, &reader.rest);
    return reader;
}

static bool borrows_blocks(const Replica *replica) {
    return replica->pool && replica->blocks.items == replica->pool->blocks.items;
}

static bool take_blocks(Replica *replica, const WelcomeMessage *welcome) {
    ReplicaPool *pool = replica->pool;
    if (pool && pool->blocks.count && pool->blocks_hash == content_hash(welcome->blocks)) {
        replica->blocks = pool->blocks;
        return true;
    }
    Reader table = expand(replica, welcome->blocks, welcome->blocks_size);
    bool is_valid = !table.failed && block_table_decode(table.rest, &replica->blocks);
    if (is_valid && pool && !pool->blocks.count) {
        pool->blocks = replica->blocks;
        pool->blocks_hash = content_hash(welcome->blocks);
    }
    return is_valid;
}

bool replica_welcome(Replica *replica, const WelcomeMessage *welcome) {
    buffer_append(&replica->atlas, welcome->atlas.data, welcome->atlas.size);
    if (!take_blocks(replica, welcome)) {
        return false;
    }
    Reader table = expand(replica, welcome->items, welcome->items_size);
    return !table.failed && item_table_decode(table.rest, replica->blocks.count, &replica->items);
}

/* NULL if it is wrong. */
static Chunk *decode_chunk(Replica *replica, const ChunkMessage *message) {
    Reader reader = expand(replica, message->data, message->raw_size);
    Chunk *chunk = chunk_create();
    chunk_decode_blocks(chunk, &reader, replica->blocks.count);
    chunk_decode_machines(chunk, &reader);
    chunk_decode_drops(chunk, &reader, replica->items.count);
    if (reader.failed) {
        chunk_release(chunk);
    }
    return reader.failed ? NULL : chunk;
}

static void pool_keep(ReplicaPool *pool, uint64_t key, Chunk *chunk) {
    chunk_release(map_put(&pool->chunks, key, chunk_retain(chunk)));
}

/* NULL if it has none. A full pool starts over. */
static Chunk *pool_find(ReplicaPool *pool, uint64_t key) {
    if (pool->chunks.count >= CHUNKS_POOLED_MAX) {
        MAP_FREE_WITH(&pool->chunks, chunk_release);
    }
    Chunk *chunk = map_get(&pool->chunks, key);
    return chunk ? chunk_retain(chunk) : NULL;
}

static Chunk *pooled_chunk(Replica *replica, const ChunkMessage *message) {
    uint64_t key = content_hash(message->data);
    Chunk *chunk = pool_find(replica->pool, key);
    if (!chunk && (chunk = decode_chunk(replica, message))) {
        pool_keep(replica->pool, key, chunk);
    }
    return chunk;
}

static bool put_chunk(Replica *replica, ChunkPos position, const ChunkMessage *message) {
    Chunk *chunk = (borrows_blocks(replica) ? pooled_chunk : decode_chunk)(replica, message);
    if (chunk) {
        chunk_release(map_put(&replica->chunks, chunk_key(position), chunk));
    }
    return chunk && replica->chunks.count <= CHUNKS_HELD_MAX;
}

/* Signs past the limit stay blank. */
static void put_signs(Buffer *signs, Reader *reader) {
    int count = 0;
    CellData record;
    for (Reader held = {buffer_bytes(signs)}; cell_data_next(&held, &record);) {
        count++;
    }
    while (cell_data_next(reader, &record)) {
        int added =
            (record.data.size > 0) - (cell_data_find(buffer_bytes(signs), record.cell).size > 0);
        reader->failed = !sign_text_is_valid(record.data);
        if (!reader->failed && count + added <= CHUNK_SIGNS_MAX) {
            cell_data_put(signs, record);
            count += added;
        }
    }
}

static void note_change(Replica *replica, CellChange change) {
    if (change.before != change.after && replica->changes.count < REPLICA_CHANGES_MAX) {
        ARRAY_PUSH(&replica->changes, change);
    }
}

static bool change_chunk(Replica *replica, ChunkPos position, const Message *message) {
    Chunk *chunk = map_get(&replica->chunks, chunk_key(position));
    Reader reader = {message->chunk.data};
    if (!chunk) {
        return false;
    }
    map_put(&replica->chunks, chunk_key(position), chunk_make_writable(&chunk));
    if (message->type == MESSAGE_MACHINES) {
        chunk_decode_machines(chunk, &reader);
    }
    if (message->type == MESSAGE_WORKING) {
        chunk_decode_working(chunk, &reader);
    }
    if (message->type == MESSAGE_DROPS) {
        chunk_decode_drops(chunk, &reader, replica->items.count);
    }
    if (message->type == MESSAGE_SIGNS) {
        put_signs(chunk_change_attachment(chunk, signs_attachment), &reader);
    }
    while (message->type == MESSAGE_DELTA && reader.rest.size && !reader.failed) {
        int cell = (int)read_number(&reader, 2);
        BlockId block = (BlockId)read_at_most(&reader, 2, replica->blocks.count - 1);
        if (!reader.failed) {
            note_change(replica,
                        (CellChange){block_of_cell(position, cell), chunk_get(chunk, cell), block});
            chunk_set(chunk, cell, block);
        }
    }
    return !reader.failed;
}

/* The same change to the same chunk is made once. */
static bool change_pooled_chunk(Replica *replica, ChunkPos position, const Message *message) {
    Chunk *before = map_get(&replica->chunks, chunk_key(position));
    uint64_t key = mix_bits((uintptr_t)before + message->type) ^ content_hash(message->chunk.data);
    Chunk *after = before ? pool_find(replica->pool, key) : NULL;
    if (after) {
        chunk_release(map_put(&replica->chunks, chunk_key(position), after));
        return true;
    }
    if (before) {
        pool_keep(replica->pool, (uintptr_t)before, before); /* so its address is no other's */
    }
    bool is_valid = change_chunk(replica, position, message);
    if (is_valid) {
        pool_keep(replica->pool, key, map_get(&replica->chunks, chunk_key(position)));
    }
    return is_valid;
}

static void free_part(MeshPart *part) {
    if (part) {
        chunk_mesh_free(&part->mesh);
        free(part);
    }
}

static bool put_mesh(Replica *replica, ChunkPos position, const ChunkMessage *message) {
    Reader reader = expand(replica, message->data, message->raw_size);
    MeshPart *part = NEW(MeshPart);
    part->position = position;
    part->sections = (unsigned)read_number(&reader, 2);
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        if (part->sections >> i & 1) {
            section_mesh_decode(&part->mesh.sections[i], &reader, replica->blocks.count);
        }
    }
    bool valid = !reader.failed && message->staged == (replica_mesh(replica, position) != NULL);
    Map *place = message->staged ? &replica->staged : &replica->meshes;
    free_part(valid ? map_put(place, chunk_key(position), part) : part);
    return valid && replica->meshes.count <= CHUNKS_HELD_MAX;
}

static size_t part_memory(const MeshPart *part) {
    size_t size = part ? sizeof *part : 0;
    for (int i = 0; part && i < CHUNK_SECTIONS; i++) {
        const SectionMesh *section = &part->mesh.sections[i];
        size +=
            section->quads.capacity * sizeof(Quad) + section->shapes.capacity * sizeof(PlacedShape);
    }
    return size;
}

static size_t memory_at(const Replica *replica, ChunkPos position) {
    const Chunk *chunk = map_get(&replica->chunks, chunk_key(position));
    return (chunk ? chunk_copy_memory(chunk) : 0) + replica_signs(replica, position).size +
           part_memory(map_get(&replica->meshes, chunk_key(position))) +
           part_memory(map_get(&replica->staged, chunk_key(position)));
}

static void apply_staged(Replica *replica) {
    size_t cursor = 0;
    for (MeshPart *part; (part = map_next(&replica->staged, &cursor));) {
        MeshPart *held = map_get(&replica->meshes, chunk_key(part->position));
        for (int i = 0; i < CHUNK_SECTIONS; i++) {
            if (part->sections >> i & 1) {
                SectionMesh old = held->mesh.sections[i];
                held->mesh.sections[i] = part->mesh.sections[i];
                part->mesh.sections[i] = old;
            }
        }
        replica->changed(replica->context, part->position, true);
        replica->memory -= part_memory(part);
        free_part(part);
    }
    map_free(&replica->staged);
}

static void unload(Replica *replica, ChunkPos position, const ChunkMessage *message) {
    if (message->blocks) {
        chunk_release(map_remove(&replica->chunks, chunk_key(position)));
        replica->changed(replica->context, position, false);
    }
    if (message->mesh) {
        free_part(map_remove(&replica->meshes, chunk_key(position)));
        free_part(map_remove(&replica->staged, chunk_key(position)));
        replica->changed(replica->context, position, true);
    }
}

static bool apply_at(Replica *replica, ChunkPos position, const Message *message) {
    const ChunkMessage *about = &message->chunk;
    if (message->type == MESSAGE_UNLOAD) {
        unload(replica, position, about);
        return true;
    }
    bool is_mesh = message->type == MESSAGE_MESH;
    bool applied = is_mesh                          ? put_mesh(replica, position, about)
                   : message->type == MESSAGE_CHUNK ? put_chunk(replica, position, about)
                   : borrows_blocks(replica) ? change_pooled_chunk(replica, position, message)
                                             : change_chunk(replica, position, message);
    if (applied && !about->staged) {
        replica->changed(replica->context, position, is_mesh);
    }
    return applied;
}

bool replica_apply(Replica *replica, const Message *message) {
    if (message->type == MESSAGE_MESH_MARKER) {
        apply_staged(replica);
        return true;
    }
    ChunkPos position = {(int32_t)message->chunk.x, (int32_t)message->chunk.z};
    replica->memory -= memory_at(replica, position);
    bool applied = apply_at(replica, position, message);
    replica->memory += memory_at(replica, position);
    return applied;
}

void replica_free(Replica *replica) {
    MAP_FREE_WITH(&replica->chunks, chunk_release);
    MAP_FREE_WITH(&replica->meshes, free_part);
    MAP_FREE_WITH(&replica->staged, free_part);
    ARRAY_FREE(&replica->changes);
    if (!borrows_blocks(replica)) {
        block_table_free(&replica->blocks);
    }
    item_table_free(&replica->items);
    buffer_free(&replica->atlas);
    compressor_free(&replica->compressor);
}

void replica_pool_free(ReplicaPool *pool) {
    MAP_FREE_WITH(&pool->chunks, chunk_release);
    block_table_free(&pool->blocks);
}
