/* A chunk's visible faces, packed. docs/meshes.md gives the rules and the bytes. */
#pragma once

#include "protocol/voxel/block_table.h"

enum {
    SECTION_FACES_MAX = SECTION_CELLS * FACE_COUNT,
    QUAD_ENCODED_SIZE = 7,
    SHAPE_ENCODED_SIZE = 11,
    MESH_ENCODED_MAX = CHUNK_SECTIONS * (4 + SECTION_FACES_MAX * QUAD_ENCODED_SIZE +
                                         SECTION_CELLS * SHAPE_ENCODED_SIZE),
    OCCLUSION_MAX = 3,
};

/* Sky light in the high four bits, block light in the low four. */
typedef uint8_t PackedLight;

/* A rectangle of equal faces of cubes or of a liquid. */
typedef struct {
    uint16_t cell; /* its lowest, within the section */
    BlockId block;
    uint8_t face;
    uint8_t size; /* further cells along u in the low four bits, along v in the high four */
    PackedLight light;
    /* A cube: the occlusion of corner u + 2v, two bits each, from the low end. A liquid: the
     * sixteenths cut off its cell's bottom in the low four bits, and off its top in the high. */
    uint8_t detail;
} Quad;

/* A block that is drawn from its boxes or as crossed planes. */
typedef struct {
    uint16_t cell;
    BlockId block;
    uint8_t hidden; /* bit f: the neighbour on side f hides what touches it */
    PackedLight light[FACE_COUNT];
} PlacedShape;

/* Quads are ordered by face and then cell, shapes by cell. A zeroed one is empty. */
typedef struct {
    ARRAY(Quad) quads;
    ARRAY(PlacedShape) shapes;
} SectionMesh;

typedef struct {
    SectionMesh sections[CHUNK_SECTIONS];
} ChunkMesh;

/* Axes are 0 for x, 1 for y and 2 for z. */
typedef struct {
    int u, v, normal;
} FaceAxes;

static inline FaceAxes face_axes(Face face) {
    if (face >= FACE_UP) {
        return (FaceAxes){0, 2, 1};
    }
    return face == FACE_NORTH || face == FACE_SOUTH ? (FaceAxes){0, 1, 2} : (FaceAxes){2, 1, 0};
}

/* A cell's index, shifted right by this, has that coordinate in its low four bits. */
static inline int cell_shift(int axis) {
    return axis == 0 ? 0 : axis == 1 ? 8 : 4;
}

static inline int cell_coordinate(int cell, int axis) {
    return cell >> cell_shift(axis) & 15;
}

static inline int quad_width(const Quad *quad) {
    return (quad->size & 15) + 1;
}

static inline int quad_height(const Quad *quad) {
    return (quad->size >> 4) + 1;
}

/* The most that a chunk's mesh takes once it is decoded, with its arrays grown by doubling. */
static inline size_t chunk_mesh_memory_max(size_t encoded_size) {
    return 3 * sizeof(ChunkMesh) + 2 * sizeof(Quad) * encoded_size / QUAD_ENCODED_SIZE;
}

/* The bytes mark their own end, and equal meshes give equal bytes. */
void section_mesh_encode(const SectionMesh *mesh, Buffer *out);
/* Replaces the mesh from untrusted bytes. Fails the reader, and leaves the mesh empty, unless all
 * lies within the section and every block is below `id_count`. */
void section_mesh_decode(SectionMesh *mesh, Reader *reader, size_t id_count);
/* Each leaves the mesh empty. */
void section_mesh_free(SectionMesh *mesh);
void chunk_mesh_free(ChunkMesh *mesh);

/* How many block faces the quads of each layer cover. */
void chunk_mesh_areas(const ChunkMesh *mesh, const BlockTable *blocks, uint32_t areas[LAYER_COUNT]);
