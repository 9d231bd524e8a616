/* All from how creatures and arrows are seen to change. */
#include <math.h>
#include <string.h>

#include "client/play/sound/soundscape.h"

/* Of all creatures together, by the millisecond, so that a herd is no din. */
static const Rate call_rate = {2, 1, 2000}, pace_rate = {2, 5, 1000}, cry_rate = {4, 5, 1000};
static const Rate twang_rate = {4, 8, 1000};
/* A monster calls more often, as a warning. */
static const double call_gap_s = 14, monster_call_gap_s = 6;
static const double pace_blocks = 0.8, pace_heard_blocks = 8, young_pitch = 1.45;

static void sound_off(Soundscape *scape, const HamletCreature *creature, int32_t occasion) {
    HamletSound sound;
    hamlet_creature_sound(scape->player->session.client, creature->kind, occasion, &sound);
    sound.pitch *= creature->flags & HAMLET_YOUNG ? young_pitch : 1;
    shot_add_sound(scape, &sound, creature->feet, 1);
}

static bool may(const Soundscape *scape, Allowance *allowance, Rate rate) {
    return allowance_spend(allowance, rate, scape->player->session.now_ms, 1);
}

/* Those nearer call more often, so a far herd does not use up the turns. */
static bool feels_like_calling(Soundscape *scape, const HamletCreature *creature, double distance) {
    const Session *session = &scape->player->session;
    HamletCreatureKind kind;
    hamlet_creature_kind(session->client, creature->kind, &kind);
    double chance = session->elapsed_s / (kind.is_monster ? monster_call_gap_s : call_gap_s) *
                    (1 - distance / HEARING_BLOCKS);
    return creature->pose != HAMLET_SLEEPING && !(creature->flags & HAMLET_HURT) &&
           (double)(next_random(&scape->dice) >> 32) < chance * UINT32_MAX;
}

static void hear_beast(Soundscape *scape, const Beast *beast) {
    const HamletCreature *shown = &beast->shown;
    double distance = distance_to_ear(scape, shown->feet);
    if (distance > HEARING_BLOCKS) {
        return;
    }
    if (beast->new_flags & (HAMLET_HURT | HAMLET_DYING) && may(scape, &scape->cries, cry_rate)) {
        shot_add_named(scape, "blow", shown->feet, 0.7);
        sound_off(scape, shown,
                  shown->flags & HAMLET_DYING ? HAMLET_VOICE_DEATH : HAMLET_VOICE_HURT);
    }
    if (beast->new_flags & HAMLET_SHORN && may(scape, &scape->cries, cry_rate)) {
        shot_add_named(scape, "shears", shown->feet, 0.8);
    }
    if (beast->new_flags & HAMLET_IN_LOVE && may(scape, &scape->cries, cry_rate)) {
        shot_add_named(scape, "eat", shown->feet, 0.8);
    }
    if (feels_like_calling(scape, shown, distance) && may(scape, &scape->calls, call_rate)) {
        sound_off(scape, shown, HAMLET_VOICE_IDLE);
    }
    if (distance < pace_heard_blocks &&
        floor(beast->animation.walked / pace_blocks) > floor(beast->walked_before / pace_blocks) &&
        may(scape, &scape->paces, pace_rate)) {
        sound_off(scape, shown, HAMLET_VOICE_STEP);
    }
}

static void hear_hit(Soundscape *scape, Flight *flight) {
    if (flight->has_flown && !flight->has_hit &&
        distance_to_ear(scape, flight->arrow.tip) < HEARING_BLOCKS &&
        may(scape, &scape->twangs, twang_rate)) {
        shot_add_named(scape, "arrow_hit", flight->arrow.tip, 0.8);
    }
    flight->has_hit = flight->has_flown;
}

/* The bow is heard when an arrow starts to move, and the hit when it stops or is gone. */
static Flight follow_arrow(Soundscape *scape, const HamletArrow *arrow) {
    for (Flight *old = scape->flights; old < scape->flights + scape->flight_count; old++) {
        if (old->arrow.id != arrow->id) {
            continue;
        }
        const double *from = old->arrow.tip, *to = arrow->tip;
        bool moves = from[0] != to[0] || from[1] != to[1] || from[2] != to[2];
        if (moves && !old->has_flown && distance_to_ear(scape, from) < HEARING_BLOCKS &&
            may(scape, &scape->twangs, twang_rate)) {
            shot_add_named(scape, "bow", from, 0.9);
        } else if (!moves && scape->player->session.elapsed_s > 0) {
            hear_hit(scape, old);
        }
        Flight flight = {*arrow, old->has_flown || moves, old->has_hit};
        old->has_flown = false; /* so that it is not taken for gone */
        return flight;
    }
    return (Flight){*arrow};
}

void creatures_hear(Soundscape *scape, const Herd *herd) {
    ARRAY_EACH (i, &herd->beasts) {
        hear_beast(scape, &herd->beasts.items[i]);
    }
    Flight now[ARROWS_SHOWN_MAX];
    for (int i = 0; i < herd->arrow_count; i++) {
        now[i] = follow_arrow(scape, &herd->arrows[i]);
    }
    for (int i = 0; i < scape->flight_count; i++) {
        hear_hit(scape, &scape->flights[i]);
    }
    scape->flight_count = herd->arrow_count;
    memcpy(scape->flights, now, (size_t)herd->arrow_count * sizeof *now);
}
