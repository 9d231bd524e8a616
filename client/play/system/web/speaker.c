#include "client/play/system/speaker.h"

#include "client/play/system/web/page.h"

bool speaker_open(void) {
    return page_speaker_open();
}

void speaker_close(void) {
    page_speaker_close();
}

void speaker_load(int clip, const int16_t *samples, int count, int rate) {
    page_speaker_load(clip, samples, count, rate);
}

void speaker_start(int voice, int clip, float pitch, bool loops, float left, float right) {
    page_speaker_start(voice, clip, pitch, loops, left, right);
}

void speaker_set_gain(int voice, float left, float right) {
    page_speaker_set_gain(voice, left, right);
}

void speaker_stop(int voice) {
    page_speaker_stop(voice);
}
