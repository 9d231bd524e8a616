/* 16x256x16 blocks, the machines that reach into them, and the items that lie there.
 * A chunk with several references is a snapshot, which any thread may read and none may change.
 * References are counted by one thread at a time. */
#pragma once

#include "protocol/voxel/items.h"
#include "protocol/voxel/machine.h"
#include "protocol/voxel/section.h"

enum { CHUNK_MACHINES_MAX = 1024, CHUNK_ENCODED_MAX = 1 << 20, CHUNK_ATTACHED_MAX = 8 << 20 };

/* Past this many piles, worn tools of a kind share one. With a pile for every item, that bounds
 * them. */
enum { DROPS_WITH_OWN_WEAR_MAX = 4096, CHUNK_DROPS_MAX = DROPS_WITH_OWN_WEAR_MAX + ITEM_IDS_MAX };

/* Past so many in a chunk, a block that works does not show it. */
enum { CHUNK_WORKING_MAX = 1024 };

/* A pile of items on the ground. */
typedef struct {
    uint16_t cell;
    ItemId item;
    uint16_t wear;
    uint32_t count;
} Drop;

typedef ARRAY(Drop) Drops;

/* Bytes that a part of the server keeps with a chunk, such as its timers. They are stored with it,
 * whether or not anything knows their name, and never sent. */
typedef struct {
    char name[2 * BLOCK_WORD_MAX];
    Buffer bytes;
} Attachment;

typedef struct {
    int references;
    Section sections[CHUNK_SECTIONS];
    ARRAY(Machine *) machines;
    ARRAY(uint16_t) working; /* the cells of single blocks that are at work; never stored */
    Drops drops;
    ARRAY(Attachment) attachments;
} Chunk;

/* All air, with one reference. */
Chunk *chunk_create(void);
Chunk *chunk_retain(Chunk *chunk);
/* Takes NULL too. */
void chunk_release(Chunk *chunk);
/* The blocks alone, so it touches no reference count and any thread may call it. */
Chunk *chunk_copy_blocks(const Chunk *chunk);
/* Swaps *chunk for a copy if it is shared, and returns it. */
Chunk *chunk_make_writable(Chunk **chunk);

static inline BlockId chunk_get(const Chunk *chunk, int cell) {
    return section_get(&chunk->sections[cell >> 12], cell & (SECTION_CELLS - 1));
}

static inline void chunk_set(Chunk *chunk, int cell, BlockId block) {
    section_set(&chunk->sections[cell >> 12], cell & (SECTION_CELLS - 1), block);
}

void chunk_unpack(const Chunk *chunk, BlockId cells[CHUNK_CELLS]);
size_t chunk_memory(const Chunk *chunk);
/* As a client counts it, whose chunks share no machines. */
size_t chunk_copy_memory(const Chunk *chunk);

/* The machine that has this part, or NULL. */
Machine *chunk_machine_at(const Chunk *chunk, BlockPos block);
void chunk_remove_machine(Chunk *chunk, BlockPos master);

/* Empty if it has none of that name. */
Bytes chunk_attachment(const Chunk *chunk, const char *name);
/* Adds it if it is absent. The caller keeps chunk_attached_bytes within CHUNK_ATTACHED_MAX. */
Buffer *chunk_change_attachment(Chunk *chunk, const char *name);
size_t chunk_attached_bytes(const Chunk *chunk);

void chunk_encode_blocks(const Chunk *chunk, Buffer *out);
void chunk_encode_machines(const Chunk *chunk, Buffer *out);
void chunk_encode_working(const Chunk *chunk, Buffer *out);
void chunk_encode_drops(const Chunk *chunk, Buffer *out);
/* Each replaces that part of the chunk from untrusted bytes. If the reader fails, the chunk is
 * fit only to be released. */
void chunk_decode_blocks(Chunk *chunk, Reader *reader, size_t id_count);
void chunk_decode_machines(Chunk *chunk, Reader *reader);
void chunk_decode_working(Chunk *chunk, Reader *reader);
void chunk_decode_drops(Chunk *chunk, Reader *reader, size_t item_count);
