/* Templates that are stamped into the world as they are: the files in structures/. */
#pragma once

#include "server/content/files/definitions.h"
#include "server/content/template.h"

/* Any box within these fits a file of SOURCE_SIZE_MAX. */
enum { STRUCTURE_EDGE_MAX = 256, STRUCTURE_CELLS_MAX = 1 << 19 };

typedef struct {
    char *name;
    Template template;
} Structure;

/* Sorted by name. */
typedef ARRAY(Structure) Structures;

/* Each edge is at least 1. */
bool structure_check_size(BlockPos size, Error *error);

static inline bool structure_holds(BlockPos size, BlockPos offset) {
    return offset.x >= 0 && offset.x < size.x && offset.y >= 0 && offset.y < size.y &&
           offset.z >= 0 && offset.z < size.z;
}

/* These two take a size that has passed. */
static inline size_t structure_volume(BlockPos size) {
    return (size_t)size.x * (size_t)size.y * (size_t)size.z;
}

static inline int32_t structure_cell_index(BlockPos size, BlockPos offset) {
    return (offset.y * size.z + offset.z) * size.x + offset.x;
}

/* The caller frees the result of each, on failure too. */
bool structure_read(const Source *source, const char *name, const BlockTable *blocks,
                    Structure *structure, Error *error);
bool structures_load(const Definitions *definitions, const BlockTable *blocks,
                     Structures *structures, Error *error);

void structure_free(Structure *structure);
void structures_free(Structures *structures);
