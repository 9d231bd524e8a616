/* The frames of one connection, from joining until the player leaves or tries again. */
#pragma once

#include "client/identity/identity.h"
#include "client/play/game/settings.h"
#include "client/play/scene/scene.h"

/* What the command line chose. */
typedef struct {
    const char *address, *name, *key, *claim, *screenshot;
    int forget_server, cache_mib, bare;
    int width, height, yaw, pitch;
    Settings settings; /* and for those that it did not, what was kept */
} Flags;

typedef enum { VISIT_GOING, VISIT_DONE, VISIT_FAILED, VISIT_AGAIN } Outcome;

/* Where a transfer has led. A zeroed one is none. */
typedef struct {
    HamletClient *client;
    char world[64];
} Arrival;

typedef struct Visit Visit;

/* It starts from `arrival` if there is one. A claim code that is used leaves the flags. */
Visit *visit_begin(Scene *scene, Flags *flags, Identity *identity, Arrival arrival);
/* Why it failed has been said on standard error. */
Outcome visit_frame(Visit *visit, bool shown);
bool visit_is_playing(const Visit *visit);
/* Frees it. After VISIT_AGAIN, it returns where the next starts. */
Arrival visit_end(Visit *visit, Outcome outcome);
