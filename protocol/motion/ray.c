#include "protocol/motion/ray.h"

#include "base/numbers.h"

/* Distances along the ray are kept this much finer than UNIT, to order near ties at edges. */
enum { FINE = 1024 };

static const Face entered_through[3][2] = {
    {FACE_EAST, FACE_WEST}, {FACE_UP, FACE_DOWN}, {FACE_SOUTH, FACE_NORTH}};

typedef struct {
    Vector origin, direction;
} Ray;

/* The stretch of the ray that is inside some bounds; it misses them if enter > leave. */
typedef struct {
    int64_t enter, leave;
    Axis enter_axis, leave_axis;
} Crossing;

static Crossing cross(const Ray *ray, Bounds bounds) {
    Crossing crossing = {INT64_MIN, INT64_MAX, AXIS_X, AXIS_X};
    for (Axis axis = AXIS_X; axis <= AXIS_Z; axis++) {
        int64_t low = bounds.min.axis[axis] - ray->origin.axis[axis];
        int64_t high = bounds.max.axis[axis] - ray->origin.axis[axis];
        int64_t along = ray->direction.axis[axis];
        if (along == 0) {
            if (low > 0 || high <= 0) {
                crossing.enter = INT64_MAX;
            }
            continue;
        }
        int64_t enter = (along > 0 ? low : high) * ONE * FINE / along;
        int64_t leave = (along > 0 ? high : low) * ONE * FINE / along;
        if (enter > crossing.enter) {
            crossing.enter = enter;
            crossing.enter_axis = axis;
        }
        if (leave < crossing.leave) {
            crossing.leave = leave;
            crossing.leave_axis = axis;
        }
    }
    return crossing;
}

static bool trace(const Space *space, Ray ray, int64_t limit, bool meets_sources, RayHit *hit) {
    for (BlockPos cell = cell_containing(ray.origin);;) {
        const Block *block = space_block(space, cell);
        if (!block) {
            return false;
        }
        if ((block->shape != SHAPE_NONE && block->shape != SHAPE_LIQUID) ||
            (meets_sources && block_is_source(block))) {
            Crossing outline = cross(&ray, bounds_of_box(cell, block->outline));
            if (outline.enter <= outline.leave && outline.leave >= 0) {
                Axis axis = outline.enter_axis;
                *hit = (RayHit){cell, entered_through[axis][ray.direction.axis[axis] > 0]};
                return outline.enter <= limit;
            }
        }
        Crossing whole = cross(&ray, bounds_of_cell(cell));
        if (whole.leave > limit) {
            return false;
        }
        Face next = entered_through[whole.leave_axis][ray.direction.axis[whole.leave_axis] > 0];
        cell = block_minus(cell, face_steps[next]);
    }
}

bool ray_cast(const Space *space, Vector eye, Look look, RayHit *hit) {
    return trace(space, (Ray){eye, look_direction(look)}, (int64_t)REACH * FINE, false, hit);
}

bool ray_cast_wet(const Space *space, Vector eye, Look look, RayHit *hit) {
    return trace(space, (Ray){eye, look_direction(look)}, (int64_t)REACH * FINE, true, hit);
}

bool cell_in_sight(const Space *space, Vector eye, BlockPos cell) {
    static const int64_t sixteenths[] = {8, 1, 15};
    const Block *block = cell_in_reach(eye, cell) ? space_block(space, cell) : NULL;
    for (int point = 0; point < 27 && block; point++) {
        Bounds bounds = bounds_of_box(cell, block->outline);
        Ray ray = {eye};
        for (int axis = 0, rest = point; axis < 3; axis++, rest /= 3) {
            int64_t low = bounds.min.axis[axis], span = bounds.max.axis[axis] - low;
            ray.direction.axis[axis] = low + span * sixteenths[rest % 3] / 16 - eye.axis[axis];
        }
        /* With the way to the point as its direction, the ray gets there at ONE. */
        RayHit hit;
        if (trace(space, ray, (int64_t)ONE * FINE, false, &hit) && block_same(hit.cell, cell)) {
            return true;
        }
    }
    return false;
}

bool block_in_sight(const Space *space, Vector eye, const char *name) {
    enum { RADIUS = REACH / UNIT, EDGE = 2 * RADIUS + 1 };
    BlockPos corner = block_minus(cell_containing(eye), (BlockPos){RADIUS, RADIUS, RADIUS});
    for (int i = 0; i < EDGE * EDGE * EDGE; i++) {
        BlockPos cell =
            block_plus(corner, (BlockPos){i % EDGE, i / (EDGE * EDGE), i / EDGE % EDGE});
        const Block *block = space_block(space, cell);
        if (block && block->text[0] == name[0] && block_is_named(block, name) &&
            cell_in_sight(space, eye, cell)) {
            return true;
        }
    }
    return false;
}

bool cell_in_reach(Vector eye, BlockPos cell) {
    Bounds bounds = bounds_of_cell(cell);
    int64_t square = 0;
    for (int axis = 0; axis < 3; axis++) {
        int64_t at = eye.axis[axis];
        int64_t gap = llabs(at - CLAMP(at, bounds.min.axis[axis], bounds.max.axis[axis]));
        if (gap > REACH) {
            return false;
        }
        square += gap * gap;
    }
    return square <= (int64_t)REACH * REACH;
}

static Ray ray_between(Vector from, Vector to) {
    Ray ray = {from};
    for (int axis = 0; axis < 3; axis++) {
        ray.direction.axis[axis] = to.axis[axis] - from.axis[axis];
    }
    return ray;
}

int64_t line_free_share(const Space *space, Vector from, Vector to) {
    const int64_t end = (int64_t)ONE * FINE;
    Ray ray = ray_between(from, to);
    int64_t entered = 0;
    for (BlockPos cell = cell_containing(from);;) {
        const Block *block = space_block(space, cell);
        int64_t stop = block ? end : entered;
        for (int i = 0; block && block->collides && i < block->box_count; i++) {
            Crossing box = cross(&ray, bounds_of_box(cell, block->boxes[i]));
            if (box.enter <= box.leave && box.leave > 0) {
                stop = MIN_OF(stop, MAX_OF(box.enter, 0));
            }
        }
        Crossing whole = cross(&ray, bounds_of_cell(cell));
        if (stop < end || whole.leave >= end) {
            return stop / FINE;
        }
        entered = whole.leave;
        Face next = entered_through[whole.leave_axis][ray.direction.axis[whole.leave_axis] > 0];
        cell = block_minus(cell, face_steps[next]);
    }
}

int64_t line_entry_share(Vector from, Vector to, Bounds bounds) {
    for (int axis = 0; axis < 3; axis++) { /* which also keeps the numbers small */
        if (MAX_OF(from.axis[axis], to.axis[axis]) < bounds.min.axis[axis] ||
            MIN_OF(from.axis[axis], to.axis[axis]) > bounds.max.axis[axis]) {
            return -1;
        }
    }
    Ray ray = ray_between(from, to);
    Crossing crossing = cross(&ray, bounds);
    return crossing.enter <= crossing.leave && crossing.enter <= (int64_t)ONE * FINE &&
                   crossing.leave >= 0
               ? MAX_OF(crossing.enter, 0) / FINE
               : -1;
}

Vector line_point(Vector from, Vector to, int64_t share) {
    for (int axis = 0; axis < 3; axis++) {
        from.axis[axis] += (to.axis[axis] - from.axis[axis]) * share / ONE;
    }
    return from;
}
