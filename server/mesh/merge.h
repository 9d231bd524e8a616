/* Greedy merging of one section's faces that look the same way. */
#pragma once

#include "protocol/voxel/mesh.h"

/* All of a quad but its place and size. 0 stands for no face. */
typedef uint32_t FaceLook;

/* `block` is not air. */
static inline FaceLook look_of(BlockId block, PackedLight light, uint8_t detail) {
    return (FaceLook)block << 16 | (FaceLook)light << 8 | detail;
}

/* A zeroed one is empty. */
typedef struct {
    int count;
    uint16_t cells[SECTION_CELLS]; /* ascending; all that have a look, and maybe more */
    FaceLook looks[SECTION_CELLS]; /* by cell */
} FaceSet;

/* Appends quads that cover the set, and empties it. */
void face_set_merge(FaceSet *set, Face face, SectionMesh *mesh);
