/* The audio device, as the desktop and the browser each implement it. It mixes by itself, so no
 * call has to come in time. The caller numbers the clips and the voices. Every call is allowed
 * without a device, and with a clip or a voice that is not in use, and then does nothing. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SPEAKER_CLIPS = 4096, SPEAKER_VOICES = 32 };

/* False if there is no device, which is no failure: the game is then silent. */
bool speaker_open(void);
/* Stops every voice, and forgets every clip. */
void speaker_close(void);

/* Copies `count` samples of one channel, at least 1, with `rate` from 8,000 to 48,000 a second. A
 * clip is loaded once between opening and closing. */
void speaker_load(int clip, const int16_t *samples, int count, int rate);

/* Replaces what the voice was playing. `pitch` multiplies the clip's rate, by 0.2 to 4. A gain
 * multiplies its samples, by 0 to 1. What is too loud in sum is limited, not clipped. */
void speaker_start(int voice, int clip, float pitch, bool loops, float left, float right);
/* These two glide there in about 20 ms, so that nothing clicks. */
void speaker_set_gain(int voice, float left, float right);
void speaker_stop(int voice);
