#include "client/play/game/crowd.h"

#include <math.h>
#include <string.h>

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
    shown->flags = heard->flags;
    shown->held = heard->held;
    memcpy(shown->worn, heard->worn, sizeof shown->worn);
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

/* Finding the light takes a search of the mesh, so each creature has its turn now and then. */
enum { RELIGHT_MS = 200 };

static int by_id(const void *a, const void *b) {
    return COMPARE(((const HamletCreature *)a)->id, ((const HamletCreature *)b)->id);
}

static void follow_beast(Beast *beast, const HamletCreature *heard, const Session *session) {
    bool is_new = beast->animation.seconds == 0;
    beast->new_flags = is_new ? 0 : heard->flags & ~beast->shown.flags;
    beast->shown = *heard;
    beast->walked_before = beast->animation.walked;
    hamlet_animate(&beast->animation, heard, session->elapsed_s);
    uint64_t turn = (session->now_ms + mix_bits((uint32_t)heard->id) % RELIGHT_MS) / RELIGHT_MS;
    if (is_new || turn != beast->lit_turn) {
        beast->lit_turn = turn;
        beast->light = hamlet_floor_light(session->client, (int32_t)floor(heard->feet[0]),
                                          (int32_t)floor(heard->feet[1] + 0.2),
                                          (int32_t)floor(heard->feet[2]));
    }
}

void herd_update(Herd *herd, const Session *session) {
    int32_t count = hamlet_creatures(session->client, NULL, 0);
    HamletCreature *heard = memory_zeroed((size_t)count + 1, sizeof *heard);
    int32_t written = hamlet_creatures(session->client, heard, count);
    count = MIN_OF(count, written); /* time has passed between the calls */
    qsort(heard, (size_t)count, sizeof *heard, by_id);
    Beasts before = herd->beasts;
    herd->beasts = (Beasts){0};
    size_t old = 0;
    for (const HamletCreature *it = heard; it < heard + count; it++) {
        while (old < before.count && before.items[old].shown.id < it->id) {
            old++;
        }
        bool is_known = old < before.count && before.items[old].shown.id == it->id;
        Beast beast = is_known ? before.items[old] : (Beast){0};
        follow_beast(&beast, it, session);
        ARRAY_PUSH(&herd->beasts, beast);
    }
    ARRAY_FREE(&before);
    free(heard);
    count = hamlet_arrows(session->client, herd->arrows, ARROWS_SHOWN_MAX);
    herd->arrow_count = MIN_OF(count, ARROWS_SHOWN_MAX);
}

double beast_height(const Beast *beast, const Session *session) {
    HamletCreatureKind kind;
    hamlet_creature_kind(session->client, beast->shown.kind, &kind);
    return beast->shown.pose == HAMLET_SLEEPING ? 0.5
           : beast->shown.flags & HAMLET_YOUNG  ? kind.height / 2
                                                : kind.height;
}
