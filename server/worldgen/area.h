/* Places seen from above. */
#pragma once

#include "base/numbers.h"
#include "protocol/voxel/coords.h"

typedef struct {
    int32_t x, z;
} Column;

/* Includes both corners. */
typedef struct {
    Column min, max;
} Area;

/* One square of a grid that covers the world: a village's region, a deposit's cell. */
typedef struct {
    int32_t x, z;
} GridPos;

static inline GridPos grid_containing(Column column, int32_t edge) {
    return (GridPos){(int32_t)floor_divide(column.x, edge), (int32_t)floor_divide(column.z, edge)};
}

/* The squares that an area touches. */
typedef struct {
    GridPos first, last;
} Grid;

static inline Grid grid_over(Area area, int32_t edge) {
    return (Grid){grid_containing(area.min, edge), grid_containing(area.max, edge)};
}

static inline uint64_t grid_key(GridPos square) {
    return (uint64_t)(uint32_t)square.x << 32 | (uint32_t)square.z;
}

static inline Area area_of_world(void) {
    return (Area){{-WORLD_EDGE, -WORLD_EDGE}, {WORLD_EDGE - 1, WORLD_EDGE - 1}};
}

static inline Area area_of_square(GridPos square, int32_t edge) {
    Column min = {square.x * edge, square.z * edge};
    return (Area){min, {min.x + edge - 1, min.z + edge - 1}};
}

static inline Area area_of_chunk(ChunkPos chunk) {
    return area_of_square((GridPos){chunk.x, chunk.z}, CHUNK_EDGE);
}

static inline Area area_of_chunks(ChunkPos first, ChunkPos last) {
    return (Area){area_of_chunk(first).min, area_of_chunk(last).max};
}

static inline Area area_grown(Area area, int32_t margin) {
    return (Area){{area.min.x - margin, area.min.z - margin},
                  {area.max.x + margin, area.max.z + margin}};
}

static inline Area area_around(Column centre, int32_t radius) {
    return area_grown((Area){centre, centre}, radius);
}

/* Where they do not overlap, a loop over the result runs no round. */
static inline Area area_shared(Area a, Area b) {
    return (Area){{MAX_OF(a.min.x, b.min.x), MAX_OF(a.min.z, b.min.z)},
                  {MIN_OF(a.max.x, b.max.x), MIN_OF(a.max.z, b.max.z)}};
}

static inline bool areas_overlap(Area a, Area b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z && b.min.z <= a.max.z;
}

static inline bool area_holds(Area area, Column column) {
    return areas_overlap(area, (Area){column, column});
}

static inline Column column_moved(Column column, Face side, int32_t distance) {
    return (Column){column.x + face_steps[side].x * distance,
                    column.z + face_steps[side].z * distance};
}

static inline int64_t distance_squared(Column a, Column b) {
    int64_t east = (int64_t)a.x - b.x, south = (int64_t)a.z - b.z;
    return east * east + south * south;
}

static inline ChunkPos chunk_of_column(Column column) {
    return (ChunkPos){chunk_axis(column.x), chunk_axis(column.z)};
}

/* A column's place in its chunk. */
static inline int column_index(Column column) {
    return cell_index(column.x, 0, column.z);
}

static inline Column column_at(ChunkPos chunk, int index) {
    return (Column){chunk.x * CHUNK_EDGE + index % CHUNK_EDGE,
                    chunk.z * CHUNK_EDGE + index / CHUNK_EDGE};
}

/* Loops over the columns of an area, or the squares between two corners, row by row. */
#define EACH_BETWEEN(Type, at, low, high)                                                          \
    /* NOLINTNEXTLINE(bugprone-macro-parentheses) */                                               \
    for (Type at = (low); (at).x <= (high).x && (at).z <= (high).z;                                \
         (at) = (at).x < (high).x ? (Type){(at).x + 1, (at).z} : (Type){(low).x, (at).z + 1})
