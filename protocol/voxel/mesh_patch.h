/* One rectangle of a mesh, and the vertices that it becomes. */
#pragma once

#include "protocol/voxel/mesh_geometry.h"

/* Corners 0, 1, 3, 2 go round it, counter-clockwise from the front unless `reversed`. */
typedef struct {
    int corners[4][3]; /* in sixteenths of a block, right-handed */
    int texels[4][2];  /* rightward and downward from a tile's top left */
    float normal[3];
    bool reversed;
    uint16_t tile;
    PackedLight light;
    uint8_t occlusion; /* as in a cube's Quad.detail */
    uint8_t shade;     /* 255 for a face that looks up, less for the others */
} Patch;

/* In sixteenths of a block: a box, and the corner of the cell that it is measured from. */
typedef struct {
    int origin[3], min[3], max[3];
} Extent;

static inline bool looks_toward_max(Face face) {
    return face == FACE_EAST || face == FACE_SOUTH || face == FACE_UP;
}

/* A side of a box shows the part of the tile that it covers. It has no light yet. */
Patch patch_of_side(const Block *block, const Extent *extent, Face face);

void triangles_add_drawn(Triangles *triangles, const Patch *patch, GeometryStyle style);
/* Positions and indices alone. */
void triangles_add_solid(Triangles *triangles, const Patch *patch, GeometryStyle style);
void triangles_free(Triangles *triangles);
