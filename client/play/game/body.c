#include "client/play/game/body.h"

#include <math.h>
#include <string.h>

/* After a longer stall the lost time is given up, as the server has stepped on its own by then. */
enum { DOUBLE_PRESS_MS = 280, CATCH_UP_MS = 1000, TELEPORT_BLOCKS = 6 };

static bool is_second_press(uint64_t *last_ms, uint64_t now_ms) {
    bool second = *last_ms && now_ms - *last_ms < DOUBLE_PRESS_MS;
    *last_ms = second ? 0 : now_ms;
    return second;
}

void body_press(Body *body, const Session *session, int32_t button, bool down) {
    body->held = down ? body->held | button : body->held & ~button;
    body->tapped |= down ? button : 0;
    if (down && button == HAMLET_FORWARD) {
        body->sprinting = is_second_press(&body->forward_ms, session->now_ms);
    }
    if (down && button == HAMLET_JUMP && is_second_press(&body->jump_ms, session->now_ms)) {
        body->flying = !body->flying;
    }
}

void body_turn(Body *body, double yaw, double pitch) {
    body->yaw = fmod(fmod(body->yaw + yaw, 360) + 360, 360);
    body->pitch = CLAMP(body->pitch + pitch, -90, 90);
}

static void step(Body *body, const Session *session) {
    int32_t buttons = body->held | body->tapped;
    body->tapped = 0;
    body->flying &= session_is_creative(session);
    body->sprinting = (body->sprinting || buttons & HAMLET_SPRINT) && buttons & HAMLET_FORWARD &&
                      !(buttons & HAMLET_SNEAK);
    memcpy(body->before, body->motion.feet, sizeof body->before);
    hamlet_step(session->client,
                (buttons & ~HAMLET_SPRINT) | (body->sprinting ? HAMLET_SPRINT : 0) |
                    (body->flying ? HAMLET_FLY : 0),
                body->yaw, body->pitch);
    hamlet_motion(session->client, &body->motion);
    body->flying &= !(body->motion.on_ground && buttons & HAMLET_SNEAK);
}

void ease_toward(double *value, double target, double lag_s, const Session *session) {
    *value += (target - *value) * (1 - exp(-session->elapsed_s / lag_s));
}

void body_update(Body *body, const Session *session) {
    hamlet_motion(session->client, &body->motion);
    if (session->now_ms - body->stepped_ms > CATCH_UP_MS || !body->stepped_ms) {
        body->stepped_ms = session->now_ms;
        step(body, session);
    }
    for (; session->now_ms - body->stepped_ms >= HAMLET_STEP_MS;
         body->stepped_ms += HAMLET_STEP_MS) {
        step(body, session);
    }
    double along = (double)(session->now_ms - body->stepped_ms) / HAMLET_STEP_MS;
    for (int axis = 0; axis < 3; axis++) {
        double gap = body->motion.feet[axis] - body->before[axis];
        body->eye[axis] = body->before[axis] + gap * (fabs(gap) > TELEPORT_BLOCKS ? 1 : along);
    }
    body->eye[1] += EYE_BLOCKS;
    double speed =
        hypot(body->motion.velocity[0], body->motion.velocity[2]) * 1000 / HAMLET_STEP_MS;
    body->walked += speed * session->elapsed_s;
    ease_toward(&body->stride, body->motion.on_ground ? MIN_OF(speed / 4, 1) : 0, 0.12, session);
    ease_toward(&body->haste, body->sprinting, 0.12, session);
}

int32_t body_heading(const Body *body) {
    return (int32_t)lround(body->yaw / 90) % 4;
}

void body_direction(const Body *body, double direction[3]) {
    double yaw = body->yaw * M_PI / 180, pitch = body->pitch * M_PI / 180;
    direction[0] = sin(yaw) * cos(pitch);
    direction[1] = sin(pitch);
    direction[2] = -cos(yaw) * cos(pitch);
}
