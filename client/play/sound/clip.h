/* A sound file, decoded to one channel. */
#pragma once

#include "base/array.h"
#include "base/bytes.h"

typedef struct {
    ARRAY(int16_t) samples;
    int rate;
} Clip;

/* False, with the clip empty, unless it has 1 or 2 channels, 8,000 to 48,000 samples a second, and
 * from one sample to 30 s, whatever its headers say. The caller frees the samples. */
bool clip_decode(Bytes file, Clip *clip);
