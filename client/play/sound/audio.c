#include "client/play/sound/audio.h"

#include "client/play/sound/clip.h"
#include "client/play/system/speaker.h"

/* The loops have the first voices. Each shot takes the place of the oldest. */
enum { SHOT_VOICES = SPEAKER_VOICES - LOOPS_MAX };
/* Once the speaker holds so many, further sounds are silent. */
enum { SAMPLES_MAX = 32 << 20 };

_Static_assert((int)SPEAKER_CLIPS == HAMLET_ASSETS_MAX, "a clip has its asset's number");

/* At most one in a frame, in the order in which they come. */
static void load_next(Audio *audio, HamletClient *client) {
    audio->is_fetched = audio->is_fetched || hamlet_fetch(client, "sounds/") == 0;
    HamletAsset asset;
    if (!hamlet_asset(client, audio->next_asset, &asset) || audio->samples >= SAMPLES_MAX) {
        return;
    }
    Clip clip;
    if (asset.bytes && clip_decode((Bytes){asset.bytes, (size_t)asset.size}, &clip)) {
        speaker_load(audio->next_asset, clip.samples.items, (int)clip.samples.count, clip.rate);
        audio->samples += clip.samples.count;
        ARRAY_FREE(&clip.samples);
    }
    audio->next_asset += asset.bytes || audio->is_fetched;
}

static void start(int number, const Voice *voice, bool loops, double gain) {
    speaker_start(number, voice->asset, (float)voice->pitch, loops, (float)(voice->left * gain),
                  (float)(voice->right * gain));
}

static void play(Audio *audio, double gain) {
    const Soundscape *scape = &audio->scape;
    for (int i = 0; i < scape->shot_count && gain > 0; i++) {
        start(LOOPS_MAX + audio->next_shot, &scape->shots[i], false, gain);
        audio->next_shot = (audio->next_shot + 1) % SHOT_VOICES;
    }
    for (int i = 0; i < LOOPS_MAX; i++) {
        const Voice *voice = &scape->loops[i].voice;
        uint64_t key = gain > 0 && voice->asset < audio->next_asset ? scape->loops[i].key : 0;
        if (key && key != audio->loop_keys[i]) {
            start(i, voice, true, 0);
        }
        if (key) {
            speaker_set_gain(i, (float)(voice->left * gain), (float)(voice->right * gain));
        } else if (audio->loop_keys[i]) {
            speaker_stop(i);
        }
        audio->loop_keys[i] = key;
    }
}

void audio_update(Audio *audio, const Game *game, int volume) {
    const Session *session = &game->player.session;
    if (session->state != HAMLET_PLAYING) {
        audio_close(audio);
    } else if (!audio->was_opened && game->arrived && volume) {
        audio->was_opened = true;
        audio->has_device = speaker_open();
    }
    if (audio->has_device) {
        load_next(audio, session->client);
        soundscape_update(&audio->scape, game);
        play(audio, volume * volume / 1e4); /* so that equal steps sound about equal */
    }
}

void audio_close(Audio *audio) {
    if (audio->has_device) {
        speaker_close();
    }
    audio->has_device = false;
}
