#include "client/play/sound/clip.h"

#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

enum { RATE_MIN = 8000, RATE_MAX = 48000, SECONDS_MAX = 30, PART_SAMPLES = 4096 };
/* All that the decoder may use. An ordinary file takes about 200 KiB. */
enum { DECODER_BYTES = 1 << 20 };

static bool read_samples(stb_vorbis *decoder, Clip *clip) {
    stb_vorbis_info info = stb_vorbis_get_info(decoder);
    if (info.channels < 1 || info.channels > 2 || info.sample_rate < RATE_MIN ||
        info.sample_rate > RATE_MAX) {
        return false;
    }
    clip->rate = (int)info.sample_rate;
    /* The decoder's own mixing to one channel asserts. */
    int channels = info.channels, count;
    int16_t part[PART_SAMPLES];
    while ((count = stb_vorbis_get_samples_short_interleaved(decoder, channels, part,
                                                             PART_SAMPLES)) > 0) {
        for (int i = 0; i < count * channels; i += channels) {
            ARRAY_PUSH(&clip->samples, (int16_t)((part[i] + part[i + channels - 1]) / 2));
        }
        if (clip->samples.count > (size_t)clip->rate * SECONDS_MAX) {
            return false;
        }
    }
    return clip->samples.count > 0;
}

bool clip_decode(Bytes file, Clip *clip) {
    *clip = (Clip){0};
    stb_vorbis_alloc memory = {memory_zeroed(DECODER_BYTES, 1), DECODER_BYTES};
    int unused;
    stb_vorbis *decoder = stb_vorbis_open_memory(file.data, (int)file.size, &unused, &memory);
    bool decoded = decoder && read_samples(decoder, clip);
    stb_vorbis_close(decoder);
    free(memory.alloc_buffer);
    if (!decoded) {
        ARRAY_FREE(&clip->samples);
    }
    return decoded;
}
