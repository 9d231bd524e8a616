#include "protocol/voxel/far_tile.h"

/* Each has a byte for every sample. */
enum { RISES, GROUND_LOW, GROUND_HIGH, COVER_LOW, COVER_HIGH, COVER_YS, GAPS };

void far_samples_encode(const FarSample *samples, size_t count, uint8_t *out) {
    for (size_t i = 0; i < count; i++) {
        FarSample sample = samples[i];
        out[RISES * count + i] = (uint8_t)(sample.ground_y - (i ? samples[i - 1].ground_y : 0));
        out[GROUND_LOW * count + i] = (uint8_t)sample.ground;
        out[GROUND_HIGH * count + i] = (uint8_t)(sample.ground >> 8);
        out[COVER_LOW * count + i] = (uint8_t)sample.cover;
        out[COVER_HIGH * count + i] = (uint8_t)(sample.cover >> 8);
        out[COVER_YS * count + i] = sample.cover_y;
        out[GAPS * count + i] = (uint8_t)(sample.cover ? sample.cover_bottom - sample.ground_y : 0);
    }
}

bool far_samples_decode(const uint8_t *bytes, size_t count, size_t id_count, FarSample *samples) {
    bool is_sound = true;
    uint8_t ground_y = 0;
    for (size_t i = 0; i < count; i++) {
        ground_y += bytes[RISES * count + i];
        FarSample sample = {
            (BlockId)(bytes[GROUND_LOW * count + i] | bytes[GROUND_HIGH * count + i] << 8),
            (BlockId)(bytes[COVER_LOW * count + i] | bytes[COVER_HIGH * count + i] << 8), ground_y,
            bytes[COVER_YS * count + i]};
        int gap = bytes[GAPS * count + i];
        sample.cover_bottom = (uint8_t)(sample.cover ? ground_y + gap : 0);
        is_sound &= MAX_OF(sample.ground, sample.cover) < id_count &&
                    (sample.ground || !ground_y) &&
                    (sample.cover ? (gap || !sample.ground) && ground_y + gap <= sample.cover_y
                                  : !gap && !sample.cover_y);
        samples[i] = sample;
    }
    return is_sound;
}

void far_bytes_toggle(uint8_t bytes[FAR_TILE_BYTES], const uint8_t other[FAR_TILE_BYTES]) {
    for (size_t i = 0; i < FAR_TILE_BYTES; i++) {
        bytes[i] ^= other[i];
    }
}
