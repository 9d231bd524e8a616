/* Who holds which chunk, so that a change reaches just them. */
#pragma once

#include "server/world/edits.h"

typedef enum { FORM_BLOCKS, FORM_MESH, FORM_COUNT } Form;

/* One chunk in one view. It keeps nothing loaded: a chunk that is made again is the same. */
typedef struct {
    struct View *view;
    ChunkPos position;
    uint64_t held[FORM_COUNT];   /* the revision that the client has, or 0 */
    bool coming[FORM_COUNT];     /* a delivery is under way */
    uint32_t memory[FORM_COUNT]; /* that the client needs for what it has */
    ListLink outdated[FORM_COUNT];
} ViewedChunk;

typedef ARRAY(ViewedChunk *) ViewedChunks;

typedef struct {
    int8_t x, z;
} SpiralStep;

/* A client may refuse to hold over 1 GiB. Until their marker it holds changed meshes twice, and a
 * view is cut back only after the payload that overfills it. */
enum { VIEW_MEMORY_MAX = 480 << 20 };

enum { CHUNK_PARTS = 5 }; /* the messages that change a chunk */

typedef struct {
    World *world;
    size_t view_memory_max;
    Map holders[FORM_COUNT];  /* of ViewedChunks, by chunk; none is empty */
    ARRAY(SpiralStep) spiral; /* the widest view's chunks, nearest first */
    Buffer part, encoded[CHUNK_PARTS];
} Watchers;

void watchers_init(Watchers *watchers, World *world, int max_view);
void watchers_free(Watchers *watchers);

/* Passes the world's changes on: as deltas, or by marking what a view holds as outdated. */
void watchers_publish(Watchers *watchers);

/* Notes the revision that the client has, or 0 once it has none. */
void viewed_chunk_set_held(ViewedChunk *viewed, Form form, uint64_t revision);
void viewed_chunk_mark_outdated(ViewedChunk *viewed, Form form);
void viewed_chunk_set_memory(ViewedChunk *viewed, Form form, size_t memory);
/* What follows the chunk's blocks, which the client has just been sent: signs, and work. */
void viewed_chunk_send_extras(ViewedChunk *viewed);
/* What a client needs for the blocks and signs, at most. */
size_t viewed_blocks_memory(const Chunk *chunk);
