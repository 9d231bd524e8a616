#include "server/tools/map_picture.h"

/* Shares and brightness are out of this. */
enum { FULL = 256 };

MapPicture map_picture_create(const Content *content, Area area) {
    MapPicture picture = {content, area, area.max.x - area.min.x + 1, area.max.z - area.min.z + 1};
    picture.pixels = memory_zeroed((size_t)picture.width * (size_t)picture.depth, sizeof(MapPixel));
    picture.west_heights = memory_zeroed((size_t)picture.depth, 1);
    return picture;
}

void map_picture_free(MapPicture *picture) {
    free(picture->pixels);
    free(picture->west_heights);
    *picture = (MapPicture){0};
}

static MapPixel *pixel_at(const MapPicture *picture, Column column) {
    Column min = picture->area.min;
    return &picture->pixels[(size_t)(column.z - min.z) * (size_t)picture->width +
                            (size_t)(column.x - min.x)];
}

static MapPixel colour_of(const Content *content, const Block *block) {
    Colour mean = content->tiles.items[block->tiles[FACE_UP]].mean;
    return (MapPixel){mean.red, mean.green, mean.blue};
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

/* What is seen looking down a column. */
typedef struct {
    int y;
    const Block *solid, *plant, *liquid; /* each may be NULL */
    int liquid_depth;
} Sight;

static Sight look_down(const BlockTable *blocks, const Chunk *chunk, int column, int from) {
    Sight sight = {0};
    for (int y = from; y >= 0 && !sight.solid; y--) {
        const Block *block = &blocks->items[chunk_get(chunk, y * CHUNK_COLUMNS + column)];
        if (block->shape == SHAPE_LIQUID) {
            sight.liquid = block;
            sight.liquid_depth++;
        } else if (block->shape == SHAPE_CROSS) {
            sight.plant = block;
        } else if (block->shape != SHAPE_NONE) {
            sight.solid = block;
            sight.y = y;
        }
    }
    return sight;
}

/* The light comes from the north-west. `rise` is the column's height over those two neighbours. */
static MapPixel colour_seen(const Content *content, const Sight *sight, int rise) {
    MapPixel colour = sight->solid ? colour_of(content, sight->solid) : (MapPixel){0, 0, 0};
    if (sight->plant) {
        colour = mixed(colour, colour_of(content, sight->plant), FULL / 3);
    }
    int shade = rise * 95 / (abs(rise) + 4);
    int altitude = CLAMP((sight->y - 72) * 2, -20, 12);
    colour = lit(colour, FULL - 12 + altitude + (shade > 0 ? shade * 2 / 3 : shade * 5 / 4));
    if (sight->liquid) {
        MapPixel water =
            lit(colour_of(content, sight->liquid), MAX_OF(FULL - 4 * sight->liquid_depth, 110));
        colour = mixed(colour, water, MIN_OF(150 + 14 * sight->liquid_depth, 244));
    }
    return colour;
}

void map_paint_chunk(MapPicture *picture, ChunkPos position, const Chunk *chunk) {
    int sections = CHUNK_SECTIONS;
    while (sections > 0 && chunk->sections[sections - 1].bits == 0 &&
           chunk->sections[sections - 1].uniform == BLOCK_AIR) {
        sections--;
    }
    for (int at = 0; at < CHUNK_COLUMNS; at++) {
        Column column = column_at(position, at), min = picture->area.min;
        Sight sight = look_down(&picture->content->blocks, chunk, at, sections * CHUNK_EDGE - 1);
        uint8_t *west = &picture->west_heights[column.z - min.z];
        uint8_t *north = &picture->north_heights[at % CHUNK_EDGE];
        int rise =
            (column.x > min.x ? sight.y - *west : 0) + (column.z > min.z ? sight.y - *north : 0);
        *pixel_at(picture, column) = colour_seen(picture->content, &sight, rise);
        *west = *north = (uint8_t)sight.y;
    }
}

void map_mark(MapPicture *picture, Column centre) {
    const MapPixel red = {225, 30, 40}, white = {255, 255, 255};
    int64_t stroke = 1 + MAX_OF(picture->width, picture->depth) / 1024, radius = 60 + 4 * stroke;
    int64_t inner = radius - 2 * stroke, outer = radius + 2 * stroke;
    Area part = area_shared(area_around(centre, (int32_t)outer), picture->area);
    EACH_BETWEEN (Column, column, part.min, part.max) {
        int64_t distance = distance_squared(column, centre);
        if (distance >= inner * inner && distance < outer * outer) {
            bool middle = distance >= (radius - stroke) * (radius - stroke) &&
                          distance < (radius + stroke) * (radius + stroke);
            *pixel_at(picture, column) = middle ? red : white;
        }
    }
}
