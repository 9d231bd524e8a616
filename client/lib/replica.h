/* The client's copy of the world, made from bytes that it does not trust. */
#pragma once

#include "base/compress.h"
#include "base/map.h"
#include "protocol/motion/space.h"
#include "protocol/voxel/items.h"
#include "protocol/voxel/mesh.h"
#include "protocol/wire/messages.h"

enum { REPLICA_VIEW_MAX = 32 };
/* A server keeps a view below this, with its staged meshes. */
enum { REPLICA_MEMORY_MAX = 1 << 30 };

enum { REPLICA_CHANGES_MAX = 256 };

typedef struct {
    BlockPos cell;
    BlockId before, after;
} CellChange;

/* What many clients of one server decode alike, kept once. They are on one thread, and it outlives
 * them. Their `changes` are then incomplete. A zeroed one is empty. */
typedef struct {
    Map chunks; /* by a hash of what they were made from */
    uint64_t blocks_hash;
    BlockTable blocks;
} ReplicaPool;

/* A zeroed one is empty. */
typedef struct {
    ReplicaPool *pool; /* may be NULL */
    BlockTable blocks;
    ItemTable items;
    Buffer atlas;
    Map chunks, meshes;
    Map staged;                /* changed sections, until their marker */
    size_t memory;             /* that those three take */
    ARRAY(CellChange) changes; /* by deltas, until they are taken; when full, no more are noted */
    Compressor compressor;
    void (*changed)(void *context, ChunkPos position, bool mesh);
    void *context;
} Replica;

bool replica_welcome(Replica *replica, const WelcomeMessage *welcome);
/* Takes chunk, delta, machines, working, drops, signs, mesh, mesh_marker and unload. False if the
 * message is wrong. */
bool replica_apply(Replica *replica, const Message *message);
void replica_free(Replica *replica);
void replica_pool_free(ReplicaPool *pool);

Space replica_space(const Replica *replica);
const Chunk *replica_chunk(const Replica *replica, ChunkPos position);
const ChunkMesh *replica_mesh(const Replica *replica, ChunkPos position);
/* Records for cell_data_next, whose texts are valid. */
Bytes replica_signs(const Replica *replica, ChunkPos position);
