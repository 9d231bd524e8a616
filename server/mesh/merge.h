/* Greedy merging of one section's faces that look the same way. */
#pragma once

#include "protocol/voxel/mesh.h"

/* A zeroed one is empty. */
typedef struct {
    int count;
    uint16_t cells[SECTION_CELLS]; /* ascending */
    uint32_t looks[SECTION_CELLS]; /* by cell; 0 where there is no face */
} FaceSet;

/* `block` is not air, and `cell` comes after those already added. */
static inline void face_set_add(FaceSet *set, int cell, BlockId block, PackedLight light,
                                uint8_t detail) {
    set->cells[set->count++] = (uint16_t)cell;
    set->looks[cell] = (uint32_t)block << 16 | (uint32_t)light << 8 | detail;
}

/* Appends quads that cover the set, and empties it. */
void face_set_merge(FaceSet *set, Face face, SectionMesh *mesh);
