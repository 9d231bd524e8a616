#include "server/far/shading.h"

/* Shares and brightness are out of this. */
enum { FULL = 256 };

static MapPixel colour_of(const Content *content, BlockId block) {
    Colour mean = content->tiles.items[content->blocks.items[block].tiles[FACE_UP]].mean;
    return block ? (MapPixel){mean.red, mean.green, mean.blue} : (MapPixel){0};
}

static MapPixel mixed(MapPixel under, MapPixel over, int share) {
    return (MapPixel){(uint8_t)(under.red + (over.red - under.red) * share / FULL),
                      (uint8_t)(under.green + (over.green - under.green) * share / FULL),
                      (uint8_t)(under.blue + (over.blue - under.blue) * share / FULL)};
}

static MapPixel lit(MapPixel colour, int brightness) {
    return (MapPixel){(uint8_t)MIN_OF(colour.red * brightness / FULL, 255),
                      (uint8_t)MIN_OF(colour.green * brightness / FULL, 255),
                      (uint8_t)MIN_OF(colour.blue * brightness / FULL, 255)};
}

static bool is_flooded(const Content *content, FarSample sample) {
    return content->blocks.items[sample.cover].shape == SHAPE_LIQUID;
}

/* Of what is solid. */
static int height_of(const Content *content, FarSample sample) {
    return sample.cover && !is_flooded(content, sample) ? sample.cover_y : sample.ground_y;
}

/* `rise` is its height over its neighbours to the north and the west. The further apart those are,
 * the more it takes. */
static MapPixel colour_seen(const Content *content, FarSample sample, int rise, int level) {
    bool is_wet = is_flooded(content, sample);
    int shade = rise * 95 / (abs(rise) + 4 + 3 * level * level);
    int altitude = CLAMP((height_of(content, sample) - 72) * 2, -20, 12);
    MapPixel colour = lit(colour_of(content, is_wet ? sample.ground : far_top_block(sample)),
                          FULL - 12 + altitude + (shade > 0 ? shade * 2 / 3 : shade * 5 / 4));
    if (!is_wet) {
        return colour;
    }
    int depth = sample.cover_y - sample.cover_bottom + 1;
    return mixed(colour, lit(colour_of(content, sample.cover), MAX_OF(FULL - 4 * depth, 110)),
                 MIN_OF(150 + 14 * depth, 244));
}

void shade_row(const Content *content, int level, const FarSample *row, const FarSample *north,
               bool is_first, int width, MapPixel *pixels) {
    for (int x = 0; x < width; x++) {
        int height = height_of(content, row[x]);
        int over_north = height - height_of(content, north[x]);
        int over_west =
            x ? height - height_of(content, row[x - 1]) : height_of(content, row[1]) - height;
        pixels[x] =
            colour_seen(content, row[x], over_west + (is_first ? -over_north : over_north), level);
    }
}
