#include "protocol/voxel/far_geometry.h"

#include "protocol/voxel/mesh_patch.h"

enum { EDGE = FAR_EDGE / 2, SHADED_SKY = LIGHT_MAX - 3, LIQUID_DROP = 2 /* sixteenths */ };

/* A cover may show both under its neighbour's and over it. */
typedef enum { PART_GROUND, PART_COVER, PART_UNDER_COVER, PART_COUNT } Part;

/* What one sample shows toward one side. Like ones next to each other are merged. */
typedef struct {
    BlockId block; /* air for nothing */
    int16_t low, high;
    int16_t sky;
} Facet;

typedef struct {
    Geometry *geometry;
    const FarSample *first;
    int level, east, south; /* of its first sample */
    const Block *blocks;
    GeometryStyle style;
} Quarter;

/* The void, beyond its edges. */
static FarSample sample_at(const Quarter *quarter, int x, int z) {
    return x >= 0 && x < EDGE && z >= 0 && z < EDGE ? quarter->first[z * FAR_EDGE + x]
                                                    : (FarSample){0};
}

static bool is_liquid(const Quarter *quarter, BlockId block) {
    return quarter->blocks[block].shape == SHAPE_LIQUID;
}

static int ground_top(FarSample sample) {
    return sample.ground ? sample.ground_y + 1 : 0;
}

static Facet facet(BlockId block, int low, int high, int sky) {
    return block && low < high ? (Facet){block, (int16_t)low, (int16_t)high, (int16_t)sky}
                               : (Facet){0};
}

/* Of the light that reaches the ground. */
static int sky_under(const Quarter *quarter, FarSample sample) {
    return is_liquid(quarter, sample.cover)
               ? MAX_OF(LIGHT_MAX - 1 - (sample.cover_y - sample.cover_bottom), 0)
           : sample.cover ? SHADED_SKY
                          : LIGHT_MAX;
}

static Facet level_facet(const Quarter *quarter, FarSample own, Face face, Part part) {
    if (face == FACE_DOWN) {
        bool floats = part == PART_COVER && !is_liquid(quarter, own.cover) &&
                      (!own.ground || own.cover_bottom - own.ground_y > FAR_FLOATING_GAP);
        return facet(floats ? own.cover : BLOCK_AIR, own.cover_bottom, own.cover_bottom + 1,
                     LIGHT_MAX);
    }
    return part == PART_GROUND
               ? facet(own.ground, own.ground_y, own.ground_y + 1, sky_under(quarter, own))
               : facet(part == PART_COVER ? own.cover : BLOCK_AIR, own.cover_y, own.cover_y + 1,
                       LIGHT_MAX);
}

static Facet upright_facet(const Quarter *quarter, FarSample own, FarSample next, Part part) {
    if (part == PART_GROUND) {
        return facet(own.ground, ground_top(next), ground_top(own),
                     sky_under(quarter, next.ground ? next : own));
    }
    /* A sea goes on beyond the edge, where a wall would show through its surface. */
    bool flows = is_liquid(quarter, own.cover);
    BlockId block = flows && far_top_y(next) < 0 ? BLOCK_AIR : own.cover;
    int low = MAX_OF(own.cover_bottom, ground_top(next)), high = own.cover_y + 1;
    bool is_met = next.cover && (flows || !is_liquid(quarter, next.cover));
    return part == PART_COVER
               ? facet(block, is_met ? MAX_OF(low, next.cover_y + 1) : low, high, LIGHT_MAX)
               : facet(block, low, is_met ? MIN_OF(high, next.cover_bottom) : low, LIGHT_MAX);
}

static void draw(const Quarter *quarter, Facet shown, Face face, int x, int z, int width,
                 int depth) {
    const Block *block = &quarter->blocks[shown.block];
    bool flows = block->shape == SHAPE_LIQUID;
    int cell = 16 << quarter->level;
    Extent extent = {
        {(quarter->east + x) * cell, shown.low * 16, (quarter->south + z) * cell},
        .max = {width * cell, (shown.high - shown.low) * 16 - flows * LIQUID_DROP, depth * cell}};
    Patch patch = patch_of_side(block, &extent, face);
    patch.light = (PackedLight)(shown.sky << 4 | block->light);
    triangles_add_drawn(&quarter->geometry->layers[flows ? block->layer : LAYER_OPAQUE], &patch,
                        quarter->style);
}

static bool are_like(const Facet *row, int count, Facet wanted) {
    bool like = true;
    for (int i = 0; i < count && like; i++) {
        like = memcmp(&row[i], &wanted, sizeof wanted) == 0;
    }
    return like;
}

/* Draws the largest rectangle of like facets that starts there, and clears them. */
static void draw_merged(const Quarter *quarter, Facet facets[EDGE][EDGE], Face face, int x, int z) {
    Facet shown = facets[z][x];
    int width = 1, depth = 1;
    while (!face_steps[face].x && x + width < EDGE && are_like(&facets[z][x + width], 1, shown)) {
        width++;
    }
    while (!face_steps[face].z && z + depth < EDGE &&
           are_like(&facets[z + depth][x], width, shown)) {
        depth++;
    }
    for (int row = z; row < z + depth; row++) {
        memset(&facets[row][x], 0, (size_t)width * sizeof(Facet));
    }
    draw(quarter, shown, face, x, z, width, depth);
}

static void add_facets(const Quarter *quarter, Face face, Part part) {
    Facet facets[EDGE][EDGE];
    BlockPos step = face_steps[face];
    for (int z = 0; z < EDGE; z++) {
        for (int x = 0; x < EDGE; x++) {
            FarSample own = sample_at(quarter, x, z);
            facets[z][x] = step.y ? level_facet(quarter, own, face, part)
                                  : upright_facet(quarter, own,
                                                  sample_at(quarter, x + step.x, z + step.z), part);
        }
    }
    for (int at = 0; at < EDGE * EDGE; at++) {
        if (facets[at / EDGE][at % EDGE].block) {
            draw_merged(quarter, facets, face, at % EDGE, at / EDGE);
        }
    }
}

void geometry_add_far_quarter(Geometry *geometry, const FarTile *tile, int level, int quarter,
                              const BlockTable *blocks, GeometryStyle style) {
    int east = quarter % 2 * EDGE, south = quarter / 2 * EDGE;
    Quarter part = {
        geometry, &tile->samples[south * FAR_EDGE + east], level, east, south, blocks->items,
        style};
    /* Tops first, which hide most of the walls at the edges. */
    for (int face = FACE_COUNT - 1; face >= 0; face--) {
        for (int which = 0; which < PART_COUNT; which++) {
            add_facets(&part, (Face)face, (Part)which);
        }
    }
}
