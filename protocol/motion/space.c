#include "protocol/motion/space.h"

#include "base/numbers.h"

static const Chunk *chunk_of(const Space *space, ChunkPos position) {
    return space->known && chunk_same(position, space->known_position) ? space->known
           : chunk_in_world(position) ? space->chunk_at(space->source, position)
                                      : NULL;
}

Space space_near(const Space *space, BlockPos cell) {
    Space copy = *space;
    copy.known_position = chunk_containing(cell);
    copy.known = chunk_of(space, copy.known_position);
    return copy;
}

const Block *space_block(const Space *space, BlockPos cell) {
    const Chunk *chunk = cell.y >= 0 ? chunk_of(space, chunk_containing(cell)) : NULL;
    if (!chunk) {
        return NULL;
    }
    for (size_t i = 0; i < space->override_count; i++) {
        if (block_same(space->overrides[i].cell, cell)) {
            return &space->blocks->items[space->overrides[i].block];
        }
    }
    BlockId id = cell.y < CHUNK_HEIGHT ? chunk_get(chunk, cell_of(cell)) : BLOCK_AIR;
    return &space->blocks->items[id];
}

Bounds bounds_of_box(BlockPos cell, BlockBox box) {
    const int64_t corner[3] = {cell.x, cell.y, cell.z};
    Bounds bounds;
    for (int axis = 0; axis < 3; axis++) {
        bounds.min.axis[axis] = corner[axis] * UNIT + box.min[axis] * (UNIT / 16);
        bounds.max.axis[axis] = corner[axis] * UNIT + box.max[axis] * (UNIT / 16);
    }
    return bounds;
}

Bounds bounds_of_cell(BlockPos cell) {
    return bounds_of_box(cell, (BlockBox){{0, 0, 0}, {16, 16, 16}});
}

bool bounds_overlap(const Bounds *a, const Bounds *b) {
    for (int axis = 0; axis < 3; axis++) {
        if (a->max.axis[axis] <= b->min.axis[axis] || b->max.axis[axis] <= a->min.axis[axis]) {
            return false;
        }
    }
    return true;
}

/* An odd polynomial on the first quarter turn: exact at both ends, and within 4/ONE between. */
int32_t angle_sine(uint16_t angle) {
    int64_t half = angle % (2 * QUARTER_TURN);
    int64_t t = 4 * MIN_OF(half, 2 * QUARTER_TURN - half), square = t * t / ONE;
    int64_t sum = 5206 - 284 * square / ONE;
    sum = 42329 - sum * square / ONE;
    sum = 102943 - sum * square / ONE;
    int32_t size = (int32_t)(sum * t / ONE);
    return angle < 2 * QUARTER_TURN ? size : -size;
}

int32_t angle_cosine(uint16_t angle) {
    return angle_sine((uint16_t)(angle + QUARTER_TURN));
}

Vector look_direction(Look look) {
    int64_t level = angle_cosine((uint16_t)look.pitch);
    return (Vector){{angle_sine(look.yaw) * level / ONE, angle_sine((uint16_t)look.pitch),
                     -angle_cosine(look.yaw) * level / ONE}};
}

Face look_heading(Look look) {
    return (Face)((look.yaw + QUARTER_TURN / 2) / QUARTER_TURN % 4);
}
