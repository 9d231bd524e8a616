/* Who holds which chunk, so that a change reaches just them. */
#pragma once

#include "server/world/edits.h"

typedef enum { FORM_BLOCKS, FORM_MESH, FORM_COUNT } Form;

/* One chunk in one view. It keeps the chunk's area loaded. */
typedef struct {
    struct View *view;
    ChunkPos position;
    uint64_t held[FORM_COUNT]; /* the revision that the client has, or 0 */
    bool coming[FORM_COUNT];   /* a delivery is under way */
    ListLink outdated[FORM_COUNT];
    ListLink watching;
} Seen;

typedef struct {
    int8_t x, z;
} SpiralStep;

typedef struct {
    World *world;
    Map lists;                /* of Seen, by chunk */
    ARRAY(SpiralStep) spiral; /* the widest view's chunks, nearest first */
    Buffer cells, machines, drops;
} Watchers;

void watchers_init(Watchers *watchers, World *world, int max_view);
void watchers_free(Watchers *watchers);

void watchers_add(Watchers *watchers, Seen *seen, int priority);
void watchers_remove(Watchers *watchers, Seen *seen);

/* Passes the world's changes on: as deltas, or by marking what a view holds as outdated. */
void watchers_publish(Watchers *watchers);

void seen_mark_outdated(Seen *seen, Form form);
