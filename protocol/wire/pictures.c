#include "protocol/wire/pictures.h"

#include <zstd.h>

#include "base/text.h"

bool picture_edge_is_valid(int64_t edge) {
    return edge >= TILE_EDGE && edge <= PICTURE_EDGE_MAX && (edge & (edge - 1)) == 0;
}

void picture_name_write(PictureName picture, char name[ASSET_NAME_MAX + 1]) {
    text_print(name, ASSET_NAME_MAX + 1, PICTURE_FOLDER "%d/%d", picture.edge, picture.tile);
}

bool picture_name_read(const char *name, PictureName *picture) {
    if (!text_starts_with(name, PICTURE_FOLDER)) {
        return false;
    }
    char *slash;
    long edge = strtol(name + strlen(PICTURE_FOLDER), &slash, 10);
    int64_t tile;
    if (!picture_edge_is_valid(edge) || *slash != '/' ||
        !text_to_integer(slash + 1, 0, TILES_MAX - 1, &tile, &(Error){""})) {
        return false;
    }
    *picture = (PictureName){(int)edge, (int)tile};
    return true;
}

bool picture_decode(Bytes frame, int edge, uint8_t *pixels) {
    size_t size = (size_t)edge * (size_t)edge * 4;
    return ZSTD_decompress(pixels, size, frame.data, frame.size) == size;
}
