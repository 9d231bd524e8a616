/* The other players and falling blocks, moved smoothly between the places where the server reports
 * them. */
#pragma once

#include "client/play/game/body.h"

enum { CROWD_MAX = 288 }; /* more than a server reports at once */

typedef struct {
    HamletEntity shown;
    double walked, stride; /* as in a Body */
} Neighbour;

/* A zeroed one is empty. */
typedef struct {
    Neighbour members[CROWD_MAX];
    int count;
} Crowd;

void crowd_update(Crowd *crowd, const Session *session);
