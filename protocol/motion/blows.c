#include "protocol/motion/blows.h"

Bounds body_bounds(Vector feet, BodySize size, int64_t margin) {
    Bounds bounds;
    for (int axis = 0; axis < 3; axis++) {
        bounds.min.axis[axis] = feet.axis[axis] - margin - (axis == AXIS_Y ? 0 : size.half_width);
        bounds.max.axis[axis] =
            feet.axis[axis] + margin + (axis == AXIS_Y ? size.height : size.half_width);
    }
    return bounds;
}

static Vector nearest_within(Bounds bounds, Vector point) {
    for (int axis = 0; axis < 3; axis++) {
        point.axis[axis] = CLAMP(point.axis[axis], bounds.min.axis[axis], bounds.max.axis[axis]);
    }
    return point;
}

bool body_is_exposed(const Space *space, Vector point, Vector feet, BodySize size) {
    enum { INSET = UNIT / 64 }; /* so that a body which leans on a wall is not hit from behind it */
    return line_is_clear(space, point, nearest_within(body_bounds(feet, size, -INSET), point));
}

int64_t blow_distance(const Space *space, Vector eye, Look look, Vector feet, BodySize size,
                      int64_t margin) {
    Vector end = look_direction(look);
    for (int axis = 0; axis < 3; axis++) {
        end.axis[axis] = eye.axis[axis] + end.axis[axis] * BLOW_REACH / ONE;
    }
    int64_t share = line_entry_share(eye, end, body_bounds(feet, size, 0));
    if (share < 0) {
        share = line_entry_share(eye, end, body_bounds(feet, size, margin));
    }
    if (share < 0) {
        return -1;
    }
    Vector spot = line_point(eye, end, share);
    return line_is_clear(space, eye, spot) && body_is_exposed(space, spot, feet, size)
               ? share * BLOW_REACH / ONE
               : -1;
}

bool body_in_reach(Vector eye, Vector feet, BodySize size, int64_t margin) {
    Vector nearest = nearest_within(body_bounds(feet, size, margin), eye);
    int64_t square = 0;
    for (int axis = 0; axis < 3; axis++) {
        int64_t gap = MIN_OF(llabs(nearest.axis[axis] - eye.axis[axis]), BLOW_REACH + 1);
        square += gap * gap;
    }
    return square <= (int64_t)BLOW_REACH * BLOW_REACH;
}
