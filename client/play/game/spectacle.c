#include "client/play/game/spectacle.h"

#include <math.h>
#include <string.h>

/* Of a particle's life. */
static const double shortest_share = 0.6, fading_share = 0.3;

static double age_s(const Burst *burst, uint64_t now_ms) {
    return (double)(now_ms - burst->since_ms) / 1000;
}

/* Keeps the newest that still show, and leave room for that many more. */
static void thin_out(Spectacle *spectacle, uint64_t now_ms, int bursts, int particles) {
    Burst *end = spectacle->bursts + spectacle->burst_count, *kept = end;
    for (int i = spectacle->burst_count - 1; i >= 0; i--) {
        const Burst *burst = &spectacle->bursts[i];
        if (age_s(burst, now_ms) < burst->effect.seconds && ++bursts <= BURSTS_MAX &&
            (particles += burst->effect.count) <= PARTICLES_SHOWN_MAX) {
            *--kept = *burst;
        }
    }
    spectacle->burst_count = (int)(end - kept);
    memmove(spectacle->bursts, kept, (size_t)spectacle->burst_count * sizeof *kept);
}

void spectacle_update(Spectacle *spectacle, const Session *session) {
    spectacle->sound_count = 0;
    thin_out(spectacle, session->now_ms, 0, 0);
    for (HamletEffect effect; hamlet_next_effect(session->client, &effect);) {
        if (effect.kind == HAMLET_EFFECT_PARTICLES) {
            thin_out(spectacle, session->now_ms, 1, effect.count);
            spectacle->bursts[spectacle->burst_count++] =
                (Burst){effect, session->now_ms, next_random(&spectacle->dice)};
        } else if (effect.kind == HAMLET_EFFECT_SOUND &&
                   spectacle->sound_count < EFFECT_SOUNDS_MAX) {
            spectacle->sounds[spectacle->sound_count++] = effect;
        }
    }
}

/* From 0 to 1. */
static double next_share(uint64_t *dice) {
    return (double)(next_random(dice) >> 40) / (1 << 24);
}

bool burst_particle(const Burst *burst, int number, uint64_t now_ms, Particle *particle) {
    const HamletEffect *effect = &burst->effect;
    uint64_t dice = mix_bits(burst->seed + (uint64_t)number);
    double age = age_s(burst, now_ms);
    double life = effect->seconds * (number ? 1 - (1 - shortest_share) * next_share(&dice) : 1);
    double up = 2 * next_share(&dice) - 1, turn = 2 * M_PI * next_share(&dice);
    double speed = effect->scatter * sqrt(next_share(&dice)), level = sqrt(1 - up * up);
    const double way[3] = {level * cos(turn), up, level * sin(turn)};
    for (int axis = 0; axis < 3; axis++) {
        particle->place[axis] = effect->place[axis] +
                                effect->spread[axis] * (2 * next_share(&dice) - 1) +
                                (effect->velocity[axis] + speed * way[axis]) * age;
    }
    particle->place[1] -= effect->gravity * age * age / 2;
    particle->strength = CLAMP((1 - age / life) / fading_share, 0, 1);
    particle->size = effect->size * (1 + particle->strength) / 2;
    return age < life;
}
