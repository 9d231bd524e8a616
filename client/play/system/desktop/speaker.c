/* Mixes the voices on SDL's audio thread. Every change to them holds the device's lock. */
#include "client/play/system/speaker.h"

#include <SDL.h>

#include "base/memory.h"
#include "base/numbers.h"

enum { WANTED_RATE = 48000, BUFFER_FRAMES = 1024 };

static const float glide_s = 0.006F, release_s = 0.2F, inaudible = 0.0002F, ceiling = 0.98F;

typedef struct {
    int16_t *samples;
    int count, rate;
} Samples;

typedef struct {
    const Samples *clip; /* NULL while it is silent */
    double at, step;     /* in the clip's samples */
    float gains[2], targets[2];
    bool loops, is_stopping;
} Channel;

static struct {
    SDL_AudioDeviceID device;
    int rate;
    float peak; /* of the sum, lately */
    Samples clips[SPEAKER_CLIPS];
    Channel voices[SPEAKER_VOICES];
} speaker;

static float sample_at(const Channel *voice, int index) {
    const Samples *clip = voice->clip;
    if (index < 0 || index >= clip->count) {
        index = voice->loops ? (index + clip->count) % clip->count : -1;
    }
    return index < 0 ? 0 : (float)clip->samples[index] / 32768;
}

/* Catmull-Rom, since straight lines would add hiss to a clip of a low rate. */
static float interpolate(const Channel *voice) {
    int index = (int)voice->at;
    float t = (float)(voice->at - index), a = sample_at(voice, index - 1),
          b = sample_at(voice, index), c = sample_at(voice, index + 1),
          d = sample_at(voice, index + 2);
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

static void add_voice(Channel *voice, float *out, const float *end) {
    float glide = 1 / (glide_s * (float)speaker.rate);
    for (; out < end && voice->clip; out += 2) {
        float sample = interpolate(voice);
        for (int side = 0; side < 2; side++) {
            voice->gains[side] += (voice->targets[side] - voice->gains[side]) * glide;
            out[side] += sample * voice->gains[side];
        }
        voice->at += voice->step;
        if (voice->loops && voice->at >= voice->clip->count) {
            voice->at = SDL_fmod(voice->at, voice->clip->count);
        }
        if (voice->at >= voice->clip->count ||
            (voice->is_stopping && voice->gains[0] + voice->gains[1] < inaudible)) {
            voice->clip = NULL;
        }
    }
}

static void limit(float *out, const float *end) {
    float release = 1 - 1 / (release_s * (float)speaker.rate);
    for (; out < end; out += 2) {
        float loudest = MAX_OF(SDL_fabsf(out[0]), SDL_fabsf(out[1]));
        speaker.peak = MAX_OF(MAX_OF(speaker.peak * release, ceiling), loudest);
        out[0] *= ceiling / speaker.peak;
        out[1] *= ceiling / speaker.peak;
    }
}

static void fill(void *context, Uint8 *stream, int size) {
    (void)context;
    SDL_memset(stream, 0, (size_t)size);
    float *out = (float *)stream, *end = out + (size_t)size / sizeof *out;
    for (int i = 0; i < SPEAKER_VOICES; i++) {
        add_voice(&speaker.voices[i], out, end);
    }
    limit(out, end);
}

bool speaker_open(void) {
    if (speaker.device || SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return speaker.device != 0;
    }
    SDL_AudioSpec given, wanted = {.freq = WANTED_RATE,
                                   .format = AUDIO_F32SYS,
                                   .channels = 2,
                                   .samples = BUFFER_FRAMES,
                                   .callback = fill};
    speaker.device =
        SDL_OpenAudioDevice(NULL, 0, &wanted, &given, SDL_AUDIO_ALLOW_FREQUENCY_CHANGE);
    if (!speaker.device) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return false;
    }
    speaker.rate = given.freq;
    SDL_PauseAudioDevice(speaker.device, 0);
    return true;
}

void speaker_close(void) {
    if (speaker.device) {
        SDL_CloseAudioDevice(speaker.device);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        for (int i = 0; i < SPEAKER_CLIPS; i++) {
            free(speaker.clips[i].samples);
        }
        SDL_zero(speaker);
    }
}

/* No voice can be reading it yet. */
void speaker_load(int clip, const int16_t *samples, int count, int rate) {
    if (speaker.device && !speaker.clips[clip].samples) {
        speaker.clips[clip] =
            (Samples){memory_copy(samples, (size_t)count * sizeof *samples), count, rate};
    }
}

void speaker_start(int voice, int clip, float pitch, bool loops, float left, float right) {
    const Samples *samples = &speaker.clips[clip];
    if (samples->count) {
        SDL_LockAudioDevice(speaker.device);
        speaker.voices[voice] = (Channel){
            samples,       0,    (double)pitch * samples->rate / speaker.rate, {left, right},
            {left, right}, loops};
        SDL_UnlockAudioDevice(speaker.device);
    }
}

static void glide_to(int voice, float left, float right, bool stops) {
    if (speaker.device) {
        SDL_LockAudioDevice(speaker.device);
        Channel *channel = &speaker.voices[voice];
        if (!channel->is_stopping) {
            channel->targets[0] = left;
            channel->targets[1] = right;
            channel->is_stopping = stops;
        }
        SDL_UnlockAudioDevice(speaker.device);
    }
}

void speaker_set_gain(int voice, float left, float right) {
    glide_to(voice, left, right, false);
}

void speaker_stop(int voice) {
    glide_to(voice, 0, 0, true);
}
