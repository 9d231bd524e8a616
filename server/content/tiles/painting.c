#include "server/content/tiles/painting.h"

#include <png.h>

#include "base/numbers.h"

Painting painting_clear(int edge) {
    return (Painting){edge, memory_zeroed((size_t)edge * (size_t)edge, sizeof(Colour))};
}

bool painting_from_png(Bytes file, Painting *painting, Error *error) {
    if (png_sig_cmp(file.data, 0, file.size) != 0) {
        return FAIL(error, "this is not a PNG file, whatever its name: export it as one");
    }
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, file.data, file.size)) {
        return FAIL(error, "the PNG file is damaged: %s", image.message);
    }
    if (image.width != image.height || !picture_edge_is_valid(image.width)) {
        png_image_free(&image);
        return FAIL(error, "it is %u by %u pixels; a tile is a square of 16, 32, 64 or 128",
                    image.width, image.height);
    }
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; /* or libpng takes it for linear light */
    Painting read = painting_clear((int)image.width);
    if (!png_image_finish_read(&image, NULL, read.pixels, 0, NULL)) {
        free(read.pixels);
        return FAIL(error, "the PNG file is damaged: %s", image.message);
    }
    *painting = read;
    return true;
}

/* What lies at that pixel of a picture of `edge`. */
static Colour colour_at(Painting painting, int edge, int at) {
    int scale = edge / painting.edge;
    return painting.pixels[at / edge / scale * painting.edge + at % edge / scale];
}

void painting_cover(Painting *under, Painting top) {
    Painting both = painting_clear(MAX_OF(under->edge, top.edge));
    for (int at = 0; at < both.edge * both.edge; at++) {
        both.pixels[at] =
            colour_over(colour_at(top, both.edge, at), colour_at(*under, both.edge, at));
    }
    free(under->pixels);
    *under = both;
}

/* Each pixel counts by its alpha. */
static Colour mean_of_square(Painting painting, int left, int top, int edge) {
    int red = 0, green = 0, blue = 0, alpha = 0;
    for (int y = top; y < top + edge; y++) {
        for (int x = left; x < left + edge; x++) {
            Colour pixel = painting.pixels[y * painting.edge + x];
            red += pixel.red * pixel.alpha;
            green += pixel.green * pixel.alpha;
            blue += pixel.blue * pixel.alpha;
            alpha += pixel.alpha;
        }
    }
    int weight = MAX_OF(alpha, 1);
    return (Colour){(uint8_t)(red / weight), (uint8_t)(green / weight), (uint8_t)(blue / weight),
                    (uint8_t)(alpha / edge / edge)};
}

void painting_shrink(Painting painting, int edge, Colour *pixels) {
    int scale = painting.edge / edge;
    for (int at = 0; at < edge * edge; at++) {
        pixels[at] = mean_of_square(painting, at % edge * scale, at / edge * scale, scale);
    }
}
