/* Fetches the server's sounds, and plays the soundscape on the speaker. */
#pragma once

#include "client/play/sound/soundscape.h"

/* A zeroed one is ready. It serves one client. */
typedef struct {
    Soundscape scape;
    bool was_opened, has_device;
    bool is_fetched;
    int32_t next_asset; /* to decode */
    size_t samples;     /* that the speaker holds */
    int next_shot;
    uint64_t loop_keys[LOOPS_MAX];
} Audio;

/* Call it after game_update. `volume` is from 0 to 100. Nothing is fetched before the player has
 * arrived, at volume 0, or without a device. */
void audio_update(Audio *audio, const Game *game, int volume);
/* Silences it. */
void audio_close(Audio *audio);
