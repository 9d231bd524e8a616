/* Far land, as a pyramid of tiles. Each has 64 by 64 samples of what is seen from above, and a
 * sample stands for a square of 2^level columns. docs/protocol.md has the bytes. */
#pragma once

#include "protocol/voxel/block_table.h"

enum {
    FAR_EDGE = 64,
    FAR_SAMPLES = FAR_EDGE * FAR_EDGE,
    FAR_LEVEL_MAX = 8,
    FAR_SAMPLE_BYTES = 7,
    FAR_TILE_BYTES = FAR_SAMPLES * FAR_SAMPLE_BYTES,
    /* What has more air under it is in the sky, and no roof or treetop. */
    FAR_FLOATING_GAP = 12,
};

/* In blocks. A horizon has the levels from 1 up, and no more than so many tiles. */
enum { HORIZON_MAX = 8192, HORIZON_LEVEL_MAX = 6, HORIZON_TILES_MAX = 512 };

/* Its north-west column is x and z times its span. */
typedef struct {
    int32_t level, x, z;
} FarKey;

/* The ground is solid from y 0 to `ground_y`. Over it may lie a cover, from `cover_bottom` to
 * `cover_y`: water, a treetop, or a floating island. Air means none, and its heights are then 0. */
typedef struct {
    BlockId ground, cover;
    uint8_t ground_y, cover_y, cover_bottom;
} FarSample;

/* Row by row, from the north-west. */
typedef struct {
    FarSample samples[FAR_SAMPLES];
} FarTile;

/* Its edge, in blocks. */
static inline int32_t far_span(int32_t level) {
    return FAR_EDGE << level;
}

static inline FarKey far_key_at(int32_t level, int32_t x, int32_t z) {
    return (FarKey){level, (int32_t)floor_divide(x, far_span(level)),
                    (int32_t)floor_divide(z, far_span(level))};
}

/* 48 bits, for a tile in or next to the world. */
static inline uint64_t far_key_number(FarKey key) {
    return (uint64_t)key.level << 44 | chunk_key((ChunkPos){key.x, key.z});
}

static inline BlockId far_top_block(FarSample sample) {
    return sample.cover ? sample.cover : sample.ground;
}

/* -1 over the void. */
static inline int far_top_y(FarSample sample) {
    return sample.cover ? sample.cover_y : sample.ground ? sample.ground_y : -1;
}

/* Writes FAR_SAMPLE_BYTES for each, arranged to compress well. */
void far_samples_encode(const FarSample *samples, size_t count, uint8_t *out);
/* Takes as many untrusted bytes. False unless each sample is sound, with ids below `id_count`. */
bool far_samples_decode(const uint8_t *bytes, size_t count, size_t id_count, FarSample *samples);
/* Makes a patch of two encoded tiles, and the new tile of the old one and a patch. */
void far_bytes_toggle(uint8_t bytes[FAR_TILE_BYTES], const uint8_t other[FAR_TILE_BYTES]);
