/* Between looks and the blocks that they hit. */
#include <math.h>

#include "client/lib/client.h"
#include "protocol/motion/ray.h"

/* Where along a face to try: its middle first, its very edges last. */
static const double fractions[] = {0.5, 0.3, 0.7, 0.15, 0.85, 0.05, 0.95, 0.01, 0.99};
static const double degrees_per_radian = 57.29577951308232;

double degrees_of_angle(int angle) {
    return angle * 90.0 / QUARTER_TURN;
}

void angles_toward(const double way[3], double *yaw, double *pitch) {
    *yaw = atan2(way[AXIS_X], -way[AXIS_Z]) * degrees_per_radian;
    *pitch = atan2(way[AXIS_Y], hypot(way[AXIS_X], way[AXIS_Z])) * degrees_per_radian;
}

void to_blocks(Vector vector, double out[3]) {
    for (int axis = 0; axis < 3; axis++) {
        out[axis] = (double)vector.axis[axis] / UNIT;
    }
}

Look look_of_degrees(double yaw, double pitch) {
    yaw = isfinite(yaw) ? fmod(yaw, 360) : 0;
    pitch = isfinite(pitch) ? CLAMP(pitch, -90, 90) : 0;
    return (Look){(uint16_t)lround(yaw / 90 * QUARTER_TURN),
                  (int16_t)lround(pitch / 90 * QUARTER_TURN)};
}

static bool cast(const HamletClient *client, const HamletAim *aim, bool is_wet, RayHit *hit) {
    BlockOverride overrides[FORESEEN_MAX];
    Space space = client_space(client, overrides);
    return (is_wet ? ray_cast_wet : ray_cast)(&space, eye_position(client->prediction.motion.feet),
                                              look_of_degrees(aim->yaw, aim->pitch), hit);
}

static bool aim_along(const HamletClient *client, HamletAim *aim, bool is_wet) {
    RayHit hit;
    if (!cast(client, aim, is_wet, &hit)) {
        return false;
    }
    *aim = (HamletAim){hit.cell.x, hit.cell.y, hit.cell.z, (int32_t)hit.face, aim->yaw, aim->pitch};
    return true;
}

int32_t hamlet_aim_along(const HamletClient *client, HamletAim *aim) {
    return aim_along(client, aim, false);
}

static void look_at(const HamletClient *client, Bounds bounds, const double along[3],
                    HamletAim *aim) {
    Vector eye = eye_position(client->prediction.motion.feet);
    double to[3];
    for (int axis = 0; axis < 3; axis++) {
        to[axis] = (double)(bounds.min.axis[axis] - eye.axis[axis]) +
                   (double)(bounds.max.axis[axis] - bounds.min.axis[axis]) * along[axis];
    }
    angles_toward(to, &aim->yaw, &aim->pitch);
}

static const Block *target_at(const HamletClient *client, BlockPos cell, bool is_wet) {
    BlockOverride overrides[FORESEEN_MAX];
    Space space = client_space(client, overrides);
    const Block *block = space_block(&space, cell);
    return block && (is_wet ? block_is_source(block)
                            : block->shape != SHAPE_NONE && block->shape != SHAPE_LIQUID)
               ? block
               : NULL;
}

static bool find_look(const HamletClient *client, BlockPos cell, Face face, bool is_wet,
                      HamletAim *aim) {
    const Block *block = target_at(client, cell, is_wet);
    FaceAxes axes = face_axes(face);
    BlockPos step = face_steps[face];
    double along[3] = {0};
    along[axes.normal] = step.x + step.y + step.z > 0;
    for (size_t i = 0; block && i < COUNT_OF(fractions) * COUNT_OF(fractions); i++) {
        along[axes.u] = fractions[i % COUNT_OF(fractions)];
        along[axes.v] = fractions[i / COUNT_OF(fractions)];
        look_at(client, bounds_of_box(cell, block->outline), along, aim);
        RayHit hit;
        if (cast(client, aim, is_wet, &hit) && block_same(hit.cell, cell) && hit.face == face) {
            aim->face = (int32_t)face;
            return true;
        }
    }
    return false;
}

int32_t hamlet_aim_at(const HamletClient *client, HamletAim *aim, int32_t placing) {
    /* The ground comes first, as what a builder would place against. */
    static const Face order[] = {FACE_UP, FACE_NORTH, FACE_EAST, FACE_SOUTH, FACE_WEST, FACE_DOWN};
    BlockPos target = {aim->x, aim->y, aim->z};
    for (int against = 0; against <= (placing != 0) && block_in_world(target); against++) {
        for (const Face *face = order; face < order + FACE_COUNT; face++) {
            BlockPos cell = against ? block_minus(target, face_steps[*face]) : target;
            if ((aim->face == HAMLET_ANY_FACE || aim->face == (int32_t)*face) &&
                find_look(client, cell, *face, false, aim)) {
                return 1;
            }
        }
    }
    look_at(client, bounds_of_cell(target), (const double[]){0.5, 0.5, 0.5}, aim);
    aim->face = aim->face == HAMLET_ANY_FACE ? FACE_UP : aim->face;
    return 0;
}

int32_t hamlet_block_is_at_hand(const HamletClient *client, const char *name) {
    BlockOverride overrides[FORESEEN_MAX];
    Space space = client_space(client, overrides);
    return block_in_sight(&space, eye_position(client->prediction.motion.feet),
                          text_or_empty(name));
}

void aim_at_water(const HamletClient *client, HamletAim *aim) {
    BlockPos cell = {aim->x, aim->y, aim->z};
    HamletAim given = *aim;
    for (Face face = 0; face < FACE_COUNT && block_in_world(cell); face++) {
        if (find_look(client, cell, face, true, aim)) {
            return;
        }
    }
    *aim = given;
    aim_along(client, aim, true);
}
