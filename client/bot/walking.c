#include "client/bot/walking.h"

#include <math.h>

enum {
    STEPS_WITHOUT_PROGRESS_MAX = 40,
    STEPS_HELD_MAX = 600,
    SETTLING_STEPS_MAX = 200,
    APPROACHES_MAX = 3
};

/* In blocks, and blocks a step. */
static const double arrived = 0.06, creeping_distance = 0.5, progress = 0.03;
static const double creeping_speed = 0.065;

int jump_if_needed(const HamletMotion *motion, double usual_speed) {
    bool blocked = hypot(motion->velocity[0], motion->velocity[2]) < 0.7 * usual_speed;
    return motion->in_liquid || (blocked && motion->on_ground) ? HAMLET_JUMP : 0;
}

static void take_step(Bot *bot) {
    for (uint64_t before = bot->steps; bot->steps == before && !bot->closed;) {
        bot_wait(bot, -1);
    }
}

/* Returns whether it arrived. */
static bool approach(Bot *bot, double x, double z, bool sneaks) {
    double nearest = INFINITY, highest = -INFINITY;
    for (int futile = 0, held = 0;
         futile < STEPS_WITHOUT_PROGRESS_MAX && held < STEPS_HELD_MAX && !bot->closed;) {
        HamletMotion motion;
        hamlet_motion(bot->client, &motion);
        double east = x - motion.feet[0], south = z - motion.feet[2], distance = hypot(east, south);
        if (distance < arrived) {
            return true;
        }
        held += motion.held;
        bool is_nearer = distance < nearest - progress;
        bool is_higher = motion.feet[1] > highest;
        futile = is_nearer || is_higher ? 0 : futile + !motion.held;
        nearest = is_nearer ? distance : nearest;
        highest = is_nearer || is_higher ? motion.feet[1] : highest;
        bool creeping = distance < creeping_distance * (bot->flying ? 2 : 1);
        int jump =
            bot->buttons ? jump_if_needed(&motion, creeping ? creeping_speed : WALKING_SPEED) : 0;
        if (bot->flying) { /* where jump only cancels the sinking that sneak would cause */
            jump = creeping ? HAMLET_JUMP : 0;
        }
        /* One who only creeps up on the place may be meant to drop into it. */
        bot->buttons =
            HAMLET_FORWARD |
            (sneaks && !bot->flying ? HAMLET_SNEAK
                                    : jump | (creeping ? HAMLET_SNEAK | HAMLET_UNAIDED : 0));
        bot->yaw = atan2(east, -south) * 180 / M_PI;
        take_step(bot);
    }
    return false;
}

static HamletMotion come_to_rest(Bot *bot) {
    bot->buttons = 0;
    HamletMotion motion;
    hamlet_motion(bot->client, &motion);
    for (int i = 0; i < SETTLING_STEPS_MAX && !motion.at_rest && !motion.in_liquid; i++) {
        take_step(bot);
        hamlet_motion(bot->client, &motion);
    }
    return motion;
}

static json_t *outcome(Bot *bot, bool got_there) {
    json_t *failed = bot_sync(bot);
    HamletMotion motion;
    hamlet_motion(bot->client, &motion);
    return failed || got_there ? failed
                               : failure("stuck", "something is in the way at %.1f %.1f %.1f",
                                         motion.feet[0], motion.feet[1], motion.feet[2]);
}

json_t *bot_walk(Bot *bot, double x, double z, bool sneaks) {
    bool got_there = true, drifted = true;
    /* One who arrives in the air is carried on, and has to come back. */
    for (int tries = 0; tries < APPROACHES_MAX && got_there && drifted; tries++) {
        got_there = approach(bot, x, z, sneaks);
        HamletMotion motion = come_to_rest(bot);
        drifted = hypot(x - motion.feet[0], z - motion.feet[2]) > 1.5 * arrived;
    }
    return outcome(bot, got_there);
}

json_t *bot_fly(Bot *bot, double y) {
    json_t *failed = bot_sync(bot);
    HamletStatus status;
    hamlet_status(bot->client, &status);
    if (failed || status.mode != HAMLET_CREATIVE) {
        return failed ? failed : failure("not_allowed", "only creative players fly");
    }
    bot->flying = true;
    HamletMotion motion = {.feet = {0, INFINITY}};
    for (double before = NAN; motion.feet[1] != before && !bot->closed;) {
        before = motion.feet[1];
        hamlet_motion(bot->client, &motion);
        double rise = y - motion.feet[1];
        /* Both together hover, and make sure that the server hears of the flight. */
        bot->buttons = (rise > -0.125 ? HAMLET_JUMP : 0) | (rise <= 0.125 ? HAMLET_SNEAK : 0);
        take_step(bot);
    }
    return outcome(bot, fabs(y - come_to_rest(bot).feet[1]) <= 0.125);
}

json_t *bot_land(Bot *bot) {
    bot->flying = false;
    bot->buttons = HAMLET_SNEAK;
    take_step(bot);
    come_to_rest(bot);
    return outcome(bot, true);
}
