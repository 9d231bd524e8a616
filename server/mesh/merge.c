/* Neighbouring faces share two corners, so if they are equal their occlusion is constant in that
 * direction, and stretching it over the quad changes nothing. */
#include "server/mesh/merge.h"

/* Takes the faces of a run out of the set, if all have that look. */
static bool take_run(FaceLook *first, int stride, int length, FaceLook look) {
    int taken = 0;
    while (taken < length && first[taken * stride] == look) {
        first[taken++ * stride] = 0;
    }
    if (taken == length) {
        return true;
    }
    while (taken-- > 0) {
        first[taken * stride] = look;
    }
    return false;
}

void face_set_merge(FaceSet *set, Face face, SectionMesh *mesh) {
    const int u_shift = cell_shift(face_axes(face).u), v_shift = cell_shift(face_axes(face).v);
    const int u_stride = 1 << u_shift, v_stride = 1 << v_shift;
    for (int i = 0; i < set->count; i++) {
        int cell = set->cells[i];
        FaceLook *corner = &set->looks[cell], look = *corner;
        if (!look) {
            continue;
        }
        *corner = 0;
        int width = 1, widest = CHUNK_EDGE - (cell >> u_shift & 15);
        while (width < widest && corner[width * u_stride] == look) {
            corner[width++ * u_stride] = 0;
        }
        int height = 1, highest = CHUNK_EDGE - (cell >> v_shift & 15);
        while (height < highest && take_run(&corner[height * v_stride], u_stride, width, look)) {
            height++;
        }
        ARRAY_PUSH(&mesh->quads, (Quad){.cell = (uint16_t)cell,
                                        .block = (BlockId)(look >> 16),
                                        .face = (uint8_t)face,
                                        .size = (uint8_t)((height - 1) << 4 | (width - 1)),
                                        .light = (PackedLight)(look >> 8),
                                        .detail = (uint8_t)look});
    }
    set->count = 0;
}
