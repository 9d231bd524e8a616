/* Meshes as the arrays that engines take. */
#include "client/lib/client.h"
#include "protocol/voxel/far_geometry.h"
#include "protocol/voxel/mesh_atlas.h"
#include "protocol/voxel/mesh_geometry.h"

enum { CROSS_PATCHES = 4, DAYLIGHT = LIGHT_MAX << 4 };

_Static_assert(4 * (SECTION_FACES_MAX +
                    SECTION_CELLS * (BLOCK_BOXES_MAX * FACE_COUNT + CROSS_PATCHES)) <=
                   HAMLET_VERTICES_MAX,
               "any one section can be expanded");
_Static_assert(HAMLET_CUTOUT == (int)LAYER_CUTOUT && HAMLET_WATER == (int)LAYER_WATER &&
                   HAMLET_TILE_PIXELS == (int)TILE_EDGE &&
                   HAMLET_ATLAS_COLUMNS == (int)ATLAS_COLUMNS,
               "the header's layers and tiles are the protocol's");

struct HamletGeometry {
    Geometry parts;
};

HamletGeometry *hamlet_geometry_create(void) {
    return NEW(HamletGeometry);
}

void hamlet_geometry_free(HamletGeometry *geometry) {
    if (geometry) {
        geometry_free(&geometry->parts);
        free(geometry);
    }
}

int32_t hamlet_atlas_rows(const HamletClient *client) {
    return atlas_row_count(buffer_bytes(&client->replica.atlas));
}

static GeometryStyle style_of(const HamletClient *client, int32_t style) {
    return (GeometryStyle){style & HAMLET_LEFT_HANDED, style & HAMLET_CLOCKWISE,
                           style & HAMLET_V_UP, style & HAMLET_MERGED, hamlet_atlas_rows(client)};
}

/* Of the three layers together, and so of the collider too. */
static size_t most_vertices(const SectionMesh *section, const BlockTable *blocks, bool merged) {
    size_t patches = 0;
    ARRAY_EACH (i, &section->quads) {
        const Quad *quad = &section->quads.items[i];
        patches += merged ? 1 : quad_width(quad) * quad_height(quad);
    }
    ARRAY_EACH (i, &section->shapes) {
        const Block *block = &blocks->items[section->shapes.items[i].block];
        patches += block->box_count * FACE_COUNT + (block->shape == SHAPE_CROSS) * CROSS_PATCHES;
    }
    return 4 * patches;
}

int32_t hamlet_expand_mesh(const HamletClient *client, int32_t chunk_x, int32_t chunk_z,
                           int32_t sections, int32_t style, HamletGeometry *geometry) {
    const ChunkMesh *mesh = replica_mesh(&client->replica, (ChunkPos){chunk_x, chunk_z});
    const BlockTable *blocks = &client->replica.blocks;
    geometry_clear(&geometry->parts);
    if (!mesh) {
        return 0;
    }
    size_t vertices = 0;
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        if ((uint32_t)sections >> i & 1) {
            vertices += most_vertices(&mesh->sections[i], blocks, style & HAMLET_MERGED);
        }
    }
    if (vertices > HAMLET_VERTICES_MAX) {
        return -1;
    }
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        if ((uint32_t)sections >> i & 1) {
            geometry_add_section(&geometry->parts, mesh, i, blocks, style_of(client, style));
        }
    }
    return 1;
}

int32_t hamlet_expand_far(const HamletClient *client, int32_t level, int32_t x, int32_t z,
                          int32_t quarters, int32_t style, HamletGeometry *geometry) {
    const FarTile *tile = client_far_tile(client, (FarKey){level, x, z});
    geometry_clear(&geometry->parts);
    for (int i = 0; tile && i < FAR_QUARTERS; i++) {
        if ((uint32_t)quarters >> i & 1) {
            geometry_add_far_quarter(&geometry->parts, tile, level, i, &client->replica.blocks,
                                     style_of(client, style));
        }
    }
    return tile != NULL;
}

int32_t hamlet_expand_block(const HamletClient *client, int32_t block, int32_t style,
                            HamletGeometry *geometry) {
    geometry_clear(&geometry->parts);
    if (!hamlet_block_name(client, block)) {
        return 0;
    }
    Quad quads[FACE_COUNT];
    PlacedShape placed = {.block = (BlockId)block};
    for (int face = 0; face < FACE_COUNT; face++) {
        quads[face] = (Quad){.block = placed.block, .face = (uint8_t)face, .light = DAYLIGHT};
        placed.light[face] = DAYLIGHT;
    }
    BlockShape shape = client->replica.blocks.items[block].shape;
    bool has_quads = shape == SHAPE_CUBE || shape == SHAPE_LIQUID;
    const ChunkMesh mesh = {{{{quads, has_quads ? FACE_COUNT : 0}, {&placed, !has_quads}}}};
    geometry_add_section(&geometry->parts, &mesh, 0, &client->replica.blocks,
                         style_of(client, style));
    return 1;
}

void hamlet_triangles(const HamletGeometry *geometry, int32_t part, HamletTriangles *triangles) {
    static const Triangles none;
    const Triangles *found = part == HAMLET_COLLIDER           ? &geometry->parts.collider
                             : part >= 0 && part < LAYER_COUNT ? &geometry->parts.layers[part]
                                                               : &none;
    *triangles = (HamletTriangles){(int32_t)found->vertex_count,
                                   (int32_t)found->index_count,
                                   found->indices,
                                   (const float *)found->positions,
                                   (const float *)found->normals,
                                   (const float *)found->uvs,
                                   found->tiles,
                                   (const uint8_t *)found->colours,
                                   (const uint8_t *)found->lights};
}

/* Both lists ascend, so the last that fits is the highest. `cell` is within the section. */
static int32_t light_in_column(const SectionMesh *section, int cell) {
    int32_t light = -1;
    int x = cell_coordinate(cell, 0), y = cell_coordinate(cell, 1), z = cell_coordinate(cell, 2);
    int floor_y = 0;
    ARRAY_EACH (i, &section->quads) {
        const Quad *quad = &section->quads.items[i];
        int u = x - cell_coordinate(quad->cell, 0), v = z - cell_coordinate(quad->cell, 2);
        if (quad->face == FACE_UP && cell_coordinate(quad->cell, 1) <= y && u >= 0 &&
            u < quad_width(quad) && v >= 0 && v < quad_height(quad)) {
            light = quad->light;
            floor_y = cell_coordinate(quad->cell, 1);
        }
    }
    ARRAY_EACH (i, &section->shapes) {
        const PlacedShape *shape = &section->shapes.items[i];
        if (shape->cell % CHUNK_COLUMNS == cell % CHUNK_COLUMNS && shape->cell <= cell &&
            cell_coordinate(shape->cell, 1) >= floor_y) {
            light = shape->light[FACE_UP];
        }
    }
    return light;
}

int32_t hamlet_floor_light(const HamletClient *client, int32_t x, int32_t y, int32_t z) {
    const ChunkMesh *mesh = replica_mesh(&client->replica, chunk_containing((BlockPos){x, 0, z}));
    int32_t light = -1;
    for (y = MIN_OF(y, CHUNK_HEIGHT - 1); mesh && y >= 0 && light < 0; y -= y % CHUNK_EDGE + 1) {
        light = light_in_column(&mesh->sections[y / CHUNK_EDGE], cell_index(x, y % CHUNK_EDGE, z));
    }
    return light;
}
