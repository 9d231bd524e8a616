/* The frames of one connection, from joining until the player leaves or tries again. */
#pragma once

#include "client/identity/identity.h"
#include "client/play/display.h"
#include "client/play/scene/scene.h"

/* What the command line chose. */
typedef struct {
    const char *address, *name, *key, *claim, *screenshot;
    int forget_server, cache_mib, bare;
    int width, height, view, fov, sensitivity, yaw, pitch;
} Flags;

typedef enum { VISIT_GOING, VISIT_DONE, VISIT_FAILED, VISIT_AGAIN } Outcome;

/* Where a transfer has led. A zeroed one is none. */
typedef struct {
    HamletClient *client;
    char world[64];
} Arrival;

/* It starts from `arrival` if there is one, and leaves the next there with VISIT_AGAIN.
 * Why it failed has been said on standard error. A claim code that is used leaves the flags. */
Outcome visit_run(Display *display, Scene *scene, Flags *flags, Identity *identity,
                  Arrival *arrival);
