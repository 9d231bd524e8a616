#include "client/play/game/crowd.h"

#include <math.h>

enum { TELEPORT_BLOCKS = 16 };

/* Longer than the gap between two reports, so that one which is late or lost does not show. */
static const double lag_s = 0.09;
/* Short, or a block would show on the ground while it still seems to fall. */
static const double falling_lag_s = 0.03;

static Neighbour follow(Neighbour member, const HamletEntity *heard, const Session *session) {
    HamletEntity *shown = &member.shown;
    double x = shown->feet[0], z = shown->feet[2];
    if (hypot(heard->feet[0] - x, heard->feet[2] - z) > TELEPORT_BLOCKS) {
        return (Neighbour){*heard};
    }
    for (int axis = 0; axis < 3; axis++) {
        ease_toward(&shown->feet[axis], heard->feet[axis],
                    heard->kind == HAMLET_PLAYER ? lag_s : falling_lag_s, session);
    }
    ease_toward(&shown->yaw, shown->yaw + remainder(heard->yaw - shown->yaw, 360), lag_s, session);
    ease_toward(&shown->pitch, heard->pitch, lag_s, session);
    double moved = hypot(shown->feet[0] - x, shown->feet[2] - z);
    member.walked += moved;
    ease_toward(&member.stride, MIN_OF(moved / MAX_OF(session->elapsed_s, 0.001) / 4, 1), lag_s,
                session);
    return member;
}

void crowd_update(Crowd *crowd, const Session *session) {
    HamletEntity heard[CROWD_MAX];
    int32_t count = hamlet_entities(session->client, heard, CROWD_MAX);
    const Crowd before = *crowd;
    crowd->count = MIN_OF(count, CROWD_MAX);
    for (int i = 0; i < crowd->count; i++) {
        crowd->members[i] = (Neighbour){heard[i]};
        for (const Neighbour *old = before.members; old < before.members + before.count; old++) {
            if (old->shown.id == heard[i].id) {
                crowd->members[i] = follow(*old, &heard[i], session);
            }
        }
    }
}
