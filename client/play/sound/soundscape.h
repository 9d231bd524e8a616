/* What the player hears, worked out from the game in each frame. It needs no device. */
#pragma once

#include "base/allowance.h"
#include "client/play/game/game.h"

enum { SHOTS_MAX = 8, LOOPS_MAX = 8 };

typedef struct {
    int32_t asset;
    double pitch;
    double left, right; /* gains */
} Voice;

typedef struct {
    uint64_t key; /* of what makes it; 0 while the loop is not in use */
    Voice voice;
    double place[3], volume;
    double level; /* follows the volume, or 0 once it is not wanted */
    bool is_wanted;
} Loop;

/* How someone has been moving. */
typedef struct {
    int32_t id;
    double feet[3];
    double since_step; /* in blocks */
    double highest;    /* since they last had a hold */
    bool is_wet;
} Gait;

typedef struct {
    HamletArrow arrow;
    bool has_flown, has_hit;
} Flight;

/* A zeroed one is ready. */
typedef struct {
    Voice shots[SHOTS_MAX]; /* to start in this frame; any more are left out */
    int shot_count;
    Loop loops[LOOPS_MAX];

    const Player *player; /* during an update */
    uint64_t dice;
    Gait own, others[CROWD_MAX];
    int other_count;
    Allowance steps;      /* of others */
    Allowance changes[2]; /* of others, and near the player's own hand */
    uint64_t swung_ms, surveyed_ms, hurt_ms, bitten_ms;
    int64_t trades_opening; /* and the sum of their stocks */
    int64_t trades_left;
    Allowance calls, paces, cries, twangs; /* of creatures and arrows */
    Flight flights[ARROWS_SHOWN_MAX];
    int flight_count;
} Soundscape;

/* Call it after game_update. */
void soundscape_update(Soundscape *scape, const Game *game);

/* ---- For the files of this folder ---- */

/* In blocks: where a sound has faded away. */
enum { HEARING_BLOCKS = 20 };

/* In voices.c. */

double distance_to_ear(const Soundscape *scape, const double place[3]);
/* `place` is NULL for the player's own body. */
void shot_add(Soundscape *scape, int32_t block, int32_t occasion, const double *place, double gain);
void shot_add_named(Soundscape *scape, const char *name, const double *place, double gain);
void shot_add_sound(Soundscape *scape, const HamletSound *sound, const double *place, double gain);
/* At just its pitch, so that a mod can play a tune. */
void shot_add_effect(Soundscape *scape, const HamletEffect *effect);
/* It goes on until loops_unwant, and then fades unless it is wanted again. */
void loop_want(Soundscape *scape, uint64_t key, const HamletSound *sound, const double place[3],
               double gain);
void loops_unwant(Soundscape *scape);
void loops_update(Soundscape *scape);

/* In steps.c: walking, climbing, landing and swimming. */

void steps_update(Soundscape *scape, const Crowd *crowd);

/* In creatures.c: their voices and steps, and arrows. */

void creatures_hear(Soundscape *scape, const Herd *herd);
