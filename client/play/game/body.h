/* The player's own body: buttons become steps, and steps become a smooth position. */
#pragma once

#include "client/play/game/session.h"

#define EYE_BLOCKS 1.62

/* A zeroed one is ready. */
typedef struct {
    double yaw, pitch;
    int32_t held;   /* buttons that are down */
    int32_t tapped; /* and those that were since the last step, however briefly */
    bool flying, sprinting;
    uint64_t forward_ms, jump_ms; /* of the last press, to notice a double one */
    uint64_t stepped_ms;
    HamletMotion motion;
    double before[3]; /* the feet a step ago */
    double eye[3];    /* between the two */
    /* For the camera: how far it has walked, and from 0 to 1 how hard it walks and hurries. */
    double walked, stride, haste;
} Body;

void body_press(Body *body, const Session *session, int32_t button, bool down);
void body_turn(Body *body, double yaw, double pitch);
/* Takes the steps that are due. */
void body_update(Body *body, const Session *session);

/* The side that the look is closest to. */
int32_t body_heading(const Body *body);
/* Of length 1. */
void body_direction(const Body *body, double direction[3]);
/* Closes all but 1/e of the gap in `lag_s`. */
void ease_toward(double *value, double target, double lag_s, const Session *session);
