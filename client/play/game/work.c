#include "client/play/game/work.h"

#include <math.h>
#include <string.h>

enum { CHUNK_WORK_MAX = 64 };

double work_nearest_point(const HamletWork *work, const double point[3], double nearest[3]) {
    for (int axis = 0; axis < 3; axis++) {
        nearest[axis] =
            CLAMP(point[axis], work->corner[axis], work->corner[axis] + work->size[axis]);
    }
    return hypot(hypot(nearest[0] - point[0], nearest[2] - point[2]), nearest[1] - point[1]);
}

static int32_t chunk_at(double block) {
    return (int32_t)floor(block / CHUNK_BLOCKS);
}

/* Into a list that is sorted by distance, which loses its last if it is full. Returns its count. */
static int insert(const HamletWork *added, const double point[3], HamletWork *work, int count,
                  int capacity) {
    double unused[3], distance = work_nearest_point(added, point, unused);
    int at = count;
    while (at > 0 && work_nearest_point(&work[at - 1], point, unused) > distance) {
        at--;
    }
    count = MIN_OF(count + 1, capacity);
    if (at < count) {
        memmove(work + at + 1, work + at, (size_t)(count - at - 1) * sizeof *work);
        work[at] = *added;
    }
    return count;
}

int work_nearby(const Session *session, const double point[3], double range, HamletWork *work,
                int capacity) {
    int count = 0;
    for (int32_t z = chunk_at(point[2] - range); z <= chunk_at(point[2] + range); z++) {
        for (int32_t x = chunk_at(point[0] - range); x <= chunk_at(point[0] + range); x++) {
            HamletWork found[CHUNK_WORK_MAX];
            int32_t in_chunk = hamlet_working(session->client, x, z, found, CHUNK_WORK_MAX);
            for (int32_t i = 0; i < MIN_OF(in_chunk, CHUNK_WORK_MAX); i++) {
                if (work_nearest_point(&found[i], point, (double[3]){0}) < range) {
                    count = insert(&found[i], point, work, count, capacity);
                }
            }
        }
    }
    return count;
}
