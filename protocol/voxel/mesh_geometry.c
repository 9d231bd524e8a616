#include "protocol/voxel/mesh_geometry.h"

#include <string.h>

#include "base/numbers.h"
#include "protocol/voxel/mesh_patch.h"

enum { CROSS_SHADE = 235 };

typedef struct {
    Geometry *geometry;
    GeometryStyle style;
    int section;
    const Block *block;
} Expansion;

static Extent extent_of(const Expansion *expansion, int cell, BlockBox box) {
    Extent extent;
    for (int axis = 0; axis < 3; axis++) {
        int base = axis == 1 ? expansion->section * CHUNK_EDGE : 0;
        extent.origin[axis] = (base + cell_coordinate(cell, axis)) * 16;
        extent.min[axis] = box.min[axis];
        extent.max[axis] = box.max[axis];
    }
    return extent;
}

static void draw(const Expansion *expansion, Patch patch, PackedLight light) {
    const Block *block = expansion->block;
    patch.light = (PackedLight)((light & 0xF0) | MAX_OF(light & 15, block->light));
    triangles_add_drawn(&expansion->geometry->layers[block->layer], &patch, expansion->style);
}

static void collide(const Expansion *expansion, const Patch *patch) {
    if (expansion->block->collides) {
        triangles_add_solid(&expansion->geometry->collider, patch, expansion->style);
    }
}

/* The part of a quad that starts `u` and `v` cells into it. */
static Patch part_of_quad(const Expansion *expansion, const Quad *quad, int u, int v, int width,
                          int height) {
    const FaceAxes axes = face_axes((Face)quad->face);
    Extent extent = extent_of(expansion, quad->cell, (BlockBox){{0, 0, 0}, {16, 16, 16}});
    extent.origin[axes.u] += u * 16;
    extent.origin[axes.v] += v * 16;
    extent.max[axes.u] = width * 16;
    extent.max[axes.v] = height * 16;
    bool liquid = expansion->block->shape == SHAPE_LIQUID;
    if (liquid) {
        extent.min[1] += quad->detail & 15;
        extent.max[1] -= quad->detail >> 4;
    }
    Patch patch = patch_of_side(expansion->block, &extent, (Face)quad->face);
    patch.occlusion = liquid || expansion->block->light ? 0 : quad->detail;
    return patch;
}

static void add_quad(const Expansion *expansion, const Quad *quad) {
    const int width = quad_width(quad), height = quad_height(quad);
    const Patch whole = part_of_quad(expansion, quad, 0, 0, width, height);
    collide(expansion, &whole);
    if (expansion->style.merged || quad->size == 0) {
        draw(expansion, whole, quad->light);
        return;
    }
    for (int v = 0; v < height; v++) {
        for (int u = 0; u < width; u++) {
            draw(expansion, part_of_quad(expansion, quad, u, v, 1, 1), quad->light);
        }
    }
}

/* Each plane is drawn from both sides, with the tile's whole width. */
static void draw_cross(const Expansion *expansion, const PlacedShape *shape) {
    const float diagonal = 0.70710678F;
    const Extent box = extent_of(expansion, shape->cell, expansion->block->boxes[0]);
    for (int side = 0; side < 4; side++) {
        bool from_east = side & 1, from_south = side & 2;
        Patch patch = {
            .normal = {from_south ? diagonal : -diagonal, 0, from_east ? -diagonal : diagonal},
            .tile = expansion->block->tiles[FACE_NORTH],
            .shade = CROSS_SHADE};
        for (int corner = 0; corner < 4; corner++) {
            bool far = corner & 1;
            int y = corner & 2 ? box.max[1] : box.min[1];
            patch.corners[corner][0] = box.origin[0] + (far != from_east ? box.max[0] : box.min[0]);
            patch.corners[corner][1] = box.origin[1] + y;
            patch.corners[corner][2] =
                box.origin[2] + (far != from_south ? box.max[2] : box.min[2]);
            patch.texels[corner][0] = far * 16;
            patch.texels[corner][1] = 16 - y;
        }
        draw(expansion, patch, shape->light[FACE_UP]);
    }
}

static void add_shape(const Expansion *expansion, const PlacedShape *shape) {
    const Block *block = expansion->block;
    if (block->shape == SHAPE_CROSS) {
        draw_cross(expansion, shape);
    }
    for (int i = 0; i < block->box_count; i++) {
        const Extent box = extent_of(expansion, shape->cell, block->boxes[i]);
        for (int side = 0; side < FACE_COUNT; side++) {
            const Face face = (Face)side;
            int axis = face_axes(face).normal;
            bool flush = looks_toward_max(face) ? box.max[axis] == 16 : box.min[axis] == 0;
            if (flush && shape->hidden >> face & 1) {
                continue;
            }
            const Patch patch = patch_of_side(block, &box, face);
            collide(expansion, &patch);
            if (block->shape == SHAPE_BOXES) {
                draw(expansion, patch, shape->light[face]);
            }
        }
    }
}

void geometry_add_section(Geometry *geometry, const ChunkMesh *mesh, int section,
                          const BlockTable *blocks, GeometryStyle style) {
    const SectionMesh *part = &mesh->sections[section];
    Expansion expansion = {geometry, style, section};
    ARRAY_EACH (i, &part->quads) {
        expansion.block = &blocks->items[part->quads.items[i].block];
        add_quad(&expansion, &part->quads.items[i]);
    }
    ARRAY_EACH (i, &part->shapes) {
        expansion.block = &blocks->items[part->shapes.items[i].block];
        add_shape(&expansion, &part->shapes.items[i]);
    }
}

void geometry_add_chunk(Geometry *geometry, const ChunkMesh *mesh, const BlockTable *blocks,
                        GeometryStyle style) {
    for (int section = 0; section < CHUNK_SECTIONS; section++) {
        geometry_add_section(geometry, mesh, section, blocks, style);
    }
}

void geometry_clear(Geometry *geometry) {
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        geometry->layers[layer].vertex_count = geometry->layers[layer].index_count = 0;
    }
    geometry->collider.vertex_count = geometry->collider.index_count = 0;
}

void geometry_free(Geometry *geometry) {
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        triangles_free(&geometry->layers[layer]);
    }
    triangles_free(&geometry->collider);
}
