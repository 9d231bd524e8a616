/* The other players, falling blocks, creatures and arrows, as they are shown in this frame. */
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

/* Moves them smoothly between the places where the server reports them. */
void crowd_update(Crowd *crowd, const Session *session);

enum { ARROWS_SHOWN_MAX = 128 };

/* A creature of any kind. */
typedef struct {
    HamletCreature shown;
    HamletAnimation animation;
    int32_t new_flags;    /* that it lacked in the last frame */
    double walked_before; /* by the last frame */
    int32_t light;        /* as hamlet_floor_light gives it */
    uint64_t lit_turn;
} Beast;

typedef ARRAY(Beast) Beasts;

/* A zeroed one is empty. Its owner frees the beasts. */
typedef struct {
    Beasts beasts; /* by id */
    HamletArrow arrows[ARROWS_SHOWN_MAX];
    int arrow_count;
} Herd;

void herd_update(Herd *herd, const Session *session);
/* Of its top above its feet, in blocks. */
double beast_height(const Beast *beast, const Session *session);
