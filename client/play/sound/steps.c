/* All from where the feet are, which is all that is known of other players. */
#include <math.h>
#include <string.h>

#include "client/play/sound/soundscape.h"

enum { TELEPORT_BLOCKS = 10 };

/* In blocks. Others' feet glide to the ground, so they stand before they have quite reached it. */
static const double step_length = 1.7, least_fall = 0.7, half_width = 0.29, foothold = 0.12;
/* Of all other players together, by the millisecond. */
static const Rate crowd_rate = {4, 10, 1000};

typedef struct {
    int32_t block; /* 0 in the air */
    bool is_wet, is_climbed;
} Hold;

static int32_t floor_at(const Session *session, double x, double feet_y, double z) {
    double y = feet_y - foothold;
    int32_t block = session_block_at(session, (double[]){x, y, z});
    HamletBlock about = session_properties(session, block);
    return about.collides && y - floor(y) <= about.outline[4] / 16.0 ? block : 0;
}

static Hold hold_at(const Session *session, const double feet[3]) {
    int32_t block = session_block_at(session, (double[]){feet[0], feet[1] + 0.01, feet[2]});
    HamletBlock about = session_properties(session, block);
    if (about.shape == HAMLET_LIQUID) {
        return (Hold){block, .is_wet = true};
    }
    int32_t ground = floor_at(session, feet[0], feet[1], feet[2]);
    for (int corner = 0; corner < 4 && !ground; corner++) {
        ground = floor_at(session, feet[0] + (corner & 1 ? half_width : -half_width), feet[1],
                          feet[2] + (corner & 2 ? half_width : -half_width));
    }
    bool is_carpet = about.shape == HAMLET_BOXES && about.outline[4] <= 2;
    return ground ? (Hold){is_carpet ? block : ground}
                  : (Hold){about.climbable ? block : 0, .is_climbed = about.climbable};
}

static Gait gait_at(int32_t id, const double feet[3]) {
    return (Gait){id, {feet[0], feet[1], feet[2]}, step_length / 2, feet[1], true};
}

/* `stride` is from 0 to 1, so that sneaking is quiet. */
static void follow(Soundscape *scape, Gait *gait, const double feet[3], double stride) {
    const Session *session = &scape->player->session;
    double across = hypot(feet[0] - gait->feet[0], feet[2] - gait->feet[2]);
    double moved = hypot(across, feet[1] - gait->feet[1]);
    bool is_own = gait == &scape->own;
    if (moved > TELEPORT_BLOCKS || (is_own && scape->player->body.flying)) {
        *gait = gait_at(gait->id, feet);
        return;
    }
    Hold hold = hold_at(session, feet);
    double fall = gait->highest - feet[1];
    bool lands = hold.block && fall > least_fall && !hold.is_climbed && !gait->is_wet;
    gait->since_step += hold.is_wet || hold.is_climbed ? moved : hold.block ? across : 0;
    if (lands || gait->since_step >= step_length) {
        gait->since_step = 0;
        double gain = lands                            ? MIN_OF(0.4 + fall / 8, 1)
                      : hold.is_wet || hold.is_climbed ? 1
                                                       : 0.2 + 0.8 * stride;
        if (is_own || allowance_spend(&scape->steps, crowd_rate, session->now_ms, 1)) {
            shot_add(scape, hold.block, lands ? HAMLET_SOUND_LAND : HAMLET_SOUND_STEP,
                     is_own ? NULL : feet, gain);
        }
    }
    gait->highest = hold.block ? feet[1] : MAX_OF(gait->highest, feet[1]);
    gait->is_wet = hold.is_wet;
    memcpy(gait->feet, feet, sizeof gait->feet);
}

void steps_update(Soundscape *scape, const Crowd *crowd) {
    const Body *body = &scape->player->body;
    if (!scape->own.id) {
        scape->own = gait_at(scape->player->session.status.player, body->motion.feet);
    }
    follow(scape, &scape->own, body->motion.feet, body->stride);

    Gait now[CROWD_MAX];
    int count = 0;
    for (const Neighbour *other = crowd->members; other < crowd->members + crowd->count; other++) {
        const HamletEntity *shown = &other->shown;
        if (shown->kind != HAMLET_PLAYER || distance_to_ear(scape, shown->feet) > HEARING_BLOCKS) {
            continue;
        }
        Gait *gait = &now[count++];
        *gait = gait_at(shown->id, shown->feet);
        for (const Gait *old = scape->others; old < scape->others + scape->other_count; old++) {
            *gait = old->id == shown->id ? *old : *gait;
        }
        follow(scape, gait, shown->feet, other->stride);
    }
    memcpy(scape->others, now, (size_t)count * sizeof *now);
    scape->other_count = count;
}
