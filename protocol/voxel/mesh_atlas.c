#include "protocol/voxel/mesh_atlas.h"

#include <string.h>

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

int atlas_row_count(Bytes png) {
    static const char start[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR";
    const size_t start_size = sizeof start - 1;
    if (png.size < start_size + 8 || memcmp(png.data, start, start_size) != 0) {
        return 0;
    }
    uint32_t width = big_endian(png.data + start_size);
    uint32_t height = big_endian(png.data + start_size + 4);
    bool fits = width == ATLAS_COLUMNS * TILE_EDGE && height % TILE_EDGE == 0 &&
                height / TILE_EDGE <= ATLAS_ROWS_MAX;
    return fits ? (int)(height / TILE_EDGE) : 0;
}
