#include "protocol/voxel/mesh_patch.h"

#include <string.h>

#include "base/numbers.h"
#include "protocol/voxel/mesh_atlas.h"

/* Enough that rounding never samples the next tile, and too little to see. */
static const float inset_texels = 1.0F / 32;

static const uint8_t brightness_of_level[LIGHT_MAX + 1] = {42,  48,  55,  63,  72,  82,  94,  107,
                                                           121, 137, 154, 172, 191, 212, 233, 255};
static const uint8_t lamp_tint[3] = {255, 232, 190};
static const uint8_t openness_of_occlusion[OCCLUSION_MAX + 1] = {255, 204, 168, 132};

enum { FULL_SHADE = 255 };

/* How each face lies, seen from its front. */
static const struct {
    bool u_leftward, v_upward;
    uint8_t shade;
} views[FACE_COUNT] = {
    [FACE_NORTH] = {true, true, 212},       [FACE_EAST] = {true, true, 178},
    [FACE_SOUTH] = {false, true, 212},      [FACE_WEST] = {false, true, 178},
    [FACE_UP] = {false, false, FULL_SHADE}, [FACE_DOWN] = {false, true, 140},
};

/* Whether the block lies along the face's u, so that its upright tile must be turned. */
static bool lies_along_u(const Block *block, Face face) {
    return block_has_state(block, "axis", face_axes(face).u == 0 ? "x" : "z");
}

Patch patch_of_side(const Block *block, const Extent *extent, Face face) {
    const FaceAxes axes = face_axes(face);
    const BlockPos step = face_steps[face];
    const bool turned = lies_along_u(block, face);
    Patch patch = {.normal = {(float)step.x, (float)step.y, (float)step.z},
                   .reversed = views[face].u_leftward == views[face].v_upward,
                   .tile = block->tiles[face],
                   .shade = block->light ? FULL_SHADE : views[face].shade};
    int depth = looks_toward_max(face) ? extent->max[axes.normal] : extent->min[axes.normal];
    int u_span = (extent->max[axes.u] + 15) / 16 * 16,
        v_span = (extent->max[axes.v] + 15) / 16 * 16;
    for (int corner = 0; corner < 4; corner++) {
        int u = corner & 1 ? extent->max[axes.u] : extent->min[axes.u];
        int v = corner & 2 ? extent->max[axes.v] : extent->min[axes.v];
        patch.corners[corner][axes.u] = extent->origin[axes.u] + u;
        patch.corners[corner][axes.v] = extent->origin[axes.v] + v;
        patch.corners[corner][axes.normal] = extent->origin[axes.normal] + depth;
        patch.texels[corner][turned] = views[face].u_leftward ? u_span - u : u;
        patch.texels[corner][!turned] = views[face].v_upward ? v_span - v : v;
    }
    return patch;
}

static void make_room(Triangles *triangles, bool drawn) {
    if (triangles->vertex_count < triangles->capacity) {
        return;
    }
    size_t room = triangles->capacity = triangles->capacity ? triangles->capacity * 2 : 256;
    triangles->indices = memory_resize(triangles->indices, room / 4 * 6 * sizeof(uint32_t));
    triangles->positions = memory_resize(triangles->positions, room * sizeof *triangles->positions);
    if (drawn) {
        triangles->normals = memory_resize(triangles->normals, room * sizeof *triangles->normals);
        triangles->uvs = memory_resize(triangles->uvs, room * sizeof *triangles->uvs);
        triangles->tiles = memory_resize(triangles->tiles, room * sizeof *triangles->tiles);
        triangles->colours = memory_resize(triangles->colours, room * sizeof *triangles->colours);
        triangles->lights = memory_resize(triangles->lights, room * sizeof *triangles->lights);
    }
}

static int occlusion_at(const Patch *patch, int corner) {
    return patch->occlusion >> 2 * corner & 3;
}

static void add_corners(Triangles *triangles, const Patch *patch, GeometryStyle style) {
    static const uint8_t splits[2][6] = {{0, 1, 3, 0, 3, 2}, {1, 3, 2, 1, 2, 0}};
    /* The cut joins the brighter corners, so that a dark one looks the same whichever it is. */
    const uint8_t *split = splits[occlusion_at(patch, 0) + occlusion_at(patch, 3) >
                                  occlusion_at(patch, 1) + occlusion_at(patch, 2)];
    for (int i = 0; i < 6; i++) {
        triangles->indices[triangles->index_count++] =
            (uint32_t)triangles->vertex_count +
            split[patch->reversed != style.clockwise ? 5 - i : i];
    }
    for (int corner = 0; corner < 4; corner++) {
        const int *at = patch->corners[corner];
        float *position = triangles->positions[triangles->vertex_count++];
        position[0] = (float)at[0] / 16;
        position[1] = (float)at[1] / 16;
        position[2] = (float)(style.left_handed ? -at[2] : at[2]) / 16;
    }
}

static void set_uv(float uv[2], const int texel[2], int tile, GeometryStyle style) {
    const int places[2] = {tile % ATLAS_COLUMNS, tile / ATLAS_COLUMNS};
    const int counts[2] = {ATLAS_COLUMNS, MAX_OF(style.atlas_rows, 1)};
    for (int i = 0; i < 2; i++) {
        float along = (float)texel[i];
        if (style.merged) {
            uv[i] = along / TILE_EDGE;
        } else {
            along = CLAMP(along, inset_texels, TILE_EDGE - inset_texels);
            uv[i] = ((float)places[i] + along / TILE_EDGE) / (float)counts[i];
        }
    }
    uv[1] = style.v_up ? 1 - uv[1] : uv[1];
}

static void set_light(Triangles *triangles, size_t vertex, const Patch *patch, int corner) {
    int sky = patch->light >> 4, lamp = patch->light & 15;
    uint8_t openness = openness_of_occlusion[occlusion_at(patch, corner)];
    const uint8_t lights[4] = {(uint8_t)(sky * 17), (uint8_t)(lamp * 17), openness, patch->shade};
    memcpy(triangles->lights[vertex], lights, sizeof lights);
    for (int channel = 0; channel < 3; channel++) {
        int from_lamps = brightness_of_level[lamp] * lamp_tint[channel] / 255;
        int brightness = MAX_OF(brightness_of_level[sky], from_lamps);
        triangles->colours[vertex][channel] =
            (uint8_t)(brightness * openness * patch->shade / (255 * 255));
    }
    triangles->colours[vertex][3] = 255;
}

void triangles_add_drawn(Triangles *triangles, const Patch *patch, GeometryStyle style) {
    make_room(triangles, true);
    for (int corner = 0; corner < 4; corner++) {
        size_t vertex = triangles->vertex_count + corner;
        memcpy(triangles->normals[vertex], patch->normal, sizeof patch->normal);
        triangles->normals[vertex][2] *= style.left_handed ? -1.0F : 1.0F;
        triangles->tiles[vertex] = patch->tile;
        set_uv(triangles->uvs[vertex], patch->texels[corner], patch->tile, style);
        set_light(triangles, vertex, patch, corner);
    }
    add_corners(triangles, patch, style);
}

void triangles_add_solid(Triangles *triangles, const Patch *patch, GeometryStyle style) {
    make_room(triangles, false);
    add_corners(triangles, patch, style);
}

void triangles_free(Triangles *triangles) {
    free(triangles->indices);
    free(triangles->positions);
    free(triangles->normals);
    free(triangles->uvs);
    free(triangles->tiles);
    free(triangles->colours);
    free(triangles->lights);
    *triangles = (Triangles){0};
}
