/* All tiles in one picture, laid out as protocol/voxel/mesh_atlas.h says. */
#include "server/content/tiles/tiles.h"

#include <png.h>

enum { ATLAS_WIDTH = ATLAS_COLUMNS * TILE_EDGE };

static void place_tile(const Tile *tile, Colour *corner) {
    /* Filtering blends in the colour of clear pixels; left black, it would darken the edges. */
    const Colour clear = {tile->mean.red, tile->mean.green, tile->mean.blue, 0};
    for (int at = 0; at < TILE_PIXELS; at++) {
        corner[at / TILE_EDGE * ATLAS_WIDTH + at % TILE_EDGE] =
            tile->pixels[at].alpha ? tile->pixels[at] : clear;
    }
}

bool atlas_encode(const Tiles *tiles, Buffer *png, Error *error) {
    size_t rows = 1; /* a power of two, for mipmaps */
    while (rows * ATLAS_COLUMNS < tiles->count) {
        rows *= 2;
    }
    Colour *pixels = memory_zeroed(rows * ATLAS_COLUMNS * TILE_PIXELS, sizeof *pixels);
    ARRAY_EACH (i, tiles) {
        size_t x = i % ATLAS_COLUMNS * TILE_EDGE, y = i / ATLAS_COLUMNS * TILE_EDGE;
        place_tile(&tiles->items[i], &pixels[y * ATLAS_WIDTH + x]);
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = ATLAS_WIDTH,
                       .height = (png_uint_32)(rows * TILE_EDGE),
                       .format = PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    bool written =
        png_image_write_to_memory(&image, buffer_extend(png, size), &size, 0, pixels, 0, NULL);
    png->size = written ? size : 0;
    free(pixels);
    return written || FAIL(error, "cannot make the texture atlas: %s", image.message);
}
