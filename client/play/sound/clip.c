#include "client/play/sound/clip.h"

#include <math.h>
#include <string.h>
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include "base/numbers.h"

enum { RATE_MIN = 8000, RATE_MAX = 48000, SECONDS_MAX = 30, PART_SAMPLES = 4096 };

static size_t read_part(void *out, size_t size, size_t count, void *context) {
    Reader *reader = context;
    Bytes part = read_bytes(reader, MIN_OF(size * count, reader->rest.size));
    if (part.size) {
        memcpy(out, part.data, part.size);
    }
    return part.size / size;
}

static bool read_samples(OggVorbis_File *decoder, Clip *clip) {
    float **sides;
    for (long count; (count = ov_read_float(decoder, &sides, PART_SAMPLES, NULL)) != 0;) {
        const vorbis_info *info = ov_info(decoder, -1); /* which may change within a file */
        if (count < 0 || info->channels > 2 || info->rate < RATE_MIN || info->rate > RATE_MAX ||
            clip->samples.count + (size_t)count > (size_t)info->rate * SECONDS_MAX) {
            return false;
        }
        clip->rate = (int)info->rate;
        for (long i = 0; i < count; i++) {
            float level = (sides[0][i] + sides[info->channels - 1][i]) / 2;
            ARRAY_PUSH(&clip->samples, (int16_t)(fminf(fmaxf(level, -1), 1) * INT16_MAX));
        }
    }
    return clip->samples.count > 0;
}

bool clip_decode(Bytes file, Clip *clip) {
    *clip = (Clip){0};
    Reader reader = {file};
    OggVorbis_File decoder;
    if (ov_open_callbacks(&reader, &decoder, NULL, 0, (ov_callbacks){read_part}) != 0) {
        return false;
    }
    bool decoded = read_samples(&decoder, clip);
    (void)ov_clear(&decoder); /* which cannot fail */
    if (!decoded) {
        ARRAY_FREE(&clip->samples);
    }
    return decoded;
}
