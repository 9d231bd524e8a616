/* The sounds and particles that the server has started. */
#pragma once

#include "client/play/game/session.h"

enum { BURSTS_MAX = 256, PARTICLES_SHOWN_MAX = 4096, EFFECT_SOUNDS_MAX = 8 };

/* Its particles follow from the seed and the time, so none is remembered. */
typedef struct {
    HamletEffect effect;
    uint64_t since_ms, seed;
} Burst;

/* A zeroed one is empty. */
typedef struct {
    Burst bursts[BURSTS_MAX]; /* oldest first; past either limit, the oldest go */
    int burst_count;
    HamletEffect sounds[EFFECT_SOUNDS_MAX]; /* of this frame; any more are left out */
    int sound_count;
    uint64_t dice;
} Spectacle;

/* Call it in each frame. */
void spectacle_update(Spectacle *spectacle, const Session *session);

typedef struct {
    double place[3];
    double size, strength; /* which falls from 1 to 0 as it fades */
} Particle;

/* False once it has ended. */
bool burst_particle(const Burst *burst, int number, uint64_t now_ms, Particle *particle);
