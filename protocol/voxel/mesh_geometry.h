/* Packed meshes, expanded into the arrays that engines take. Positions are in blocks from the
 * chunk's lowest corner. docs/meshes.md says how to draw them. */
#pragma once

#include "protocol/voxel/mesh.h"

typedef struct {
    bool left_handed; /* negates z, so that north is +z */
    bool clockwise;   /* how a triangle's front looks in that handedness */
    bool v_up;        /* v is 0 at the bottom of a picture, not at the top */
    bool merged;      /* keeps quads whole, for a shader that repeats their tile */
    int atlas_rows;   /* as atlas_row_count gives it; unused if `merged` */
} GeometryStyle;

/* Triangles, in arrays with an entry for each vertex. A zeroed one is empty. */
typedef struct {
    size_t vertex_count, index_count;
    size_t capacity; /* in vertices */
    uint32_t *indices;
    float (*positions)[3];
    /* These are NULL in a collider. */
    float (*normals)[3];
    float (*uvs)[2]; /* within the atlas; if merged, counted in tiles */
    uint16_t *tiles;
    uint8_t (*colours)[4]; /* RGBA to multiply the tile's sRGB by: all its light, at noon */
    uint8_t (*lights)[4];  /* from 0 to 255: sky light, block light, openness and side's shade */
} Triangles;

typedef struct {
    Triangles layers[LAYER_COUNT];
    Triangles collider;
} Geometry;

/* Each adds to the geometry. Every block of the mesh is in the table. */
void geometry_add_section(Geometry *geometry, const ChunkMesh *mesh, int section,
                          const BlockTable *blocks, GeometryStyle style);
void geometry_add_chunk(Geometry *geometry, const ChunkMesh *mesh, const BlockTable *blocks,
                        GeometryStyle style);

/* Empties it and keeps its memory. */
void geometry_clear(Geometry *geometry);
void geometry_free(Geometry *geometry);
