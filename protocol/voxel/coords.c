#include "protocol/voxel/coords.h"

#include <stddef.h>

const char *const face_names[FACE_COUNT + 1] = {"north", "east", "south", "west",
                                                "up",    "down", NULL};

const BlockPos face_steps[FACE_COUNT] = {{0, 0, -1}, {1, 0, 0}, {0, 0, 1},
                                         {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};

Face face_opposite(Face face) {
    return (Face)(face < FACE_UP ? face ^ 2 : face ^ 1);
}

Face face_transformed(Face face, Transform transform) {
    if (face >= FACE_UP) {
        return face;
    }
    unsigned side = transform.mirrored ? 4 - face : face;
    return (Face)((side + transform.turns) % 4);
}

BlockPos offset_transformed(BlockPos offset, Transform transform) {
    if (transform.mirrored) {
        offset.x = -offset.x;
    }
    for (int turn = 0; turn < transform.turns; turn++) {
        offset = (BlockPos){-offset.z, offset.y, offset.x};
    }
    return offset;
}
