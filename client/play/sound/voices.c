/* From a sound at a place to a gain for each ear. */
#include <math.h>

#include "client/play/sound/soundscape.h"

/* Within this a sound grows no louder. Even one that is straight to the side reaches both ears. */
static const double near_blocks = 3, stereo_width = 0.8;
static const double fade_s = 0.2, inaudible = 0.002;

double distance_to_ear(const Soundscape *scape, const double place[3]) {
    const double *ear = scape->player->body.eye;
    return hypot(hypot(place[0] - ear[0], place[2] - ear[2]), place[1] - ear[1]);
}

static void place_voice(const Soundscape *scape, Voice *voice, const double place[3], double gain) {
    const Body *body = &scape->player->body;
    double distance = distance_to_ear(scape, place), yaw = body->yaw * M_PI / 180;
    double rightward = (place[0] - body->eye[0]) * cos(yaw) + (place[2] - body->eye[2]) * sin(yaw);
    double angle = (1 + stereo_width * rightward / MAX_OF(distance, 1)) * M_PI / 4;
    double far = MIN_OF(distance / HEARING_BLOCKS, 1);
    gain *= near_blocks / MAX_OF(distance, near_blocks) * (1 - far * far);
    voice->left = gain * cos(angle);
    voice->right = gain * sin(angle);
}

/* A little off its pitch, so that no two are alike. */
static Voice voice_of(Soundscape *scape, const HamletSound *sound, double spread) {
    uint64_t bits = next_random(&scape->dice);
    return (Voice){sound->first_asset + (int32_t)((bits >> 8) % (uint64_t)sound->variants),
                   sound->pitch * (1 + spread * ((double)(bits & 255) / 127.5 - 1))};
}

static void add_shot(Soundscape *scape, const HamletSound *sound, const double *place, double gain,
                     double spread) {
    if (scape->shot_count < SHOTS_MAX && sound->variants) {
        Voice voice = voice_of(scape, sound, spread);
        place_voice(scape, &voice, place ? place : scape->player->body.eye, gain * sound->volume);
        scape->shots[scape->shot_count] = voice;
        scape->shot_count += voice.left + voice.right > inaudible;
    }
}

void shot_add_sound(Soundscape *scape, const HamletSound *sound, const double *place, double gain) {
    add_shot(scape, sound, place, gain, 0.08);
}

/* One that carries further is heard as if it were that much nearer. */
void shot_add_effect(Soundscape *scape, const HamletEffect *effect) {
    const double *ear = scape->player->body.eye;
    double place[3];
    for (int axis = 0; axis < 3; axis++) {
        place[axis] = ear[axis] + (effect->place[axis] - ear[axis]) / MAX_OF(effect->volume, 1);
    }
    HamletSound sound;
    hamlet_named_sound(scape->player->session.client, effect->name, &sound);
    sound.pitch = effect->pitch;
    add_shot(scape, &sound, effect->is_placed ? place : NULL, MIN_OF(effect->volume, 1), 0);
}

void shot_add(Soundscape *scape, int32_t block, int32_t occasion, const double *place,
              double gain) {
    HamletSound sound;
    hamlet_block_sound(scape->player->session.client, block, occasion, &sound);
    shot_add_sound(scape, &sound, place, gain);
}

void shot_add_named(Soundscape *scape, const char *name, const double *place, double gain) {
    HamletSound sound;
    hamlet_named_sound(scape->player->session.client, name, &sound);
    shot_add_sound(scape, &sound, place, gain);
}

void loop_want(Soundscape *scape, uint64_t key, const HamletSound *sound, const double place[3],
               double gain) {
    Loop *found = NULL;
    for (Loop *loop = scape->loops; loop < scape->loops + LOOPS_MAX; loop++) {
        found = loop->key == key || (!found && !loop->key) ? loop : found;
    }
    if (!found) {
        return; /* until one has faded */
    }
    if (!found->key) {
        *found = (Loop){key, voice_of(scape, sound, 0.03)};
    }
    for (int axis = 0; axis < 3; axis++) {
        found->place[axis] = place[axis];
    }
    found->volume = gain * sound->volume;
    found->is_wanted = true;
}

void loops_unwant(Soundscape *scape) {
    for (Loop *loop = scape->loops; loop < scape->loops + LOOPS_MAX; loop++) {
        loop->is_wanted = false;
    }
}

void loops_update(Soundscape *scape) {
    for (Loop *loop = scape->loops; loop < scape->loops + LOOPS_MAX; loop++) {
        ease_toward(&loop->level, loop->is_wanted ? loop->volume : 0, fade_s,
                    &scape->player->session);
        if (loop->is_wanted || loop->level > inaudible) {
            place_voice(scape, &loop->voice, loop->place, loop->level);
        } else {
            *loop = (Loop){0};
        }
    }
}
