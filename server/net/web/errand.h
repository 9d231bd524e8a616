/* A request of the map's, which only the loop thread can answer. */
#pragma once

#include "base/list.h"
#include "protocol/voxel/far_tile.h"

typedef enum { ERRAND_NONE, ERRAND_LIVE, ERRAND_LAND, ERRAND_VILLAGES, ERRAND_AREAS } ErrandKind;

/* Villages and areas are asked for in the squares of the pictures of this level. */
enum { MARKER_LEVEL = 3, ERRANDS_MAX = 256 };

typedef struct {
    ErrandKind kind;
    FarKey key;     /* of a picture whose area touches the world */
    uint64_t known; /* the hash of the answer that the browser has, or 0 */
} Question;

/* It belongs to one thread at a time. */
typedef struct {
    ListLink link;
    Question question;

    unsigned status;
    uint64_t hash;
    Buffer body; /* empty if the hash is the known one */

    struct FarEntry *entry; /* while it waits for the workers */
    uint64_t deadline_tick;
} Errand;
