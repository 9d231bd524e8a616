#include "server/content/tiles/tiles.h"

#include "base/numbers.h"
#include "base/text.h"

enum { NESTING_MAX = 8 };

typedef struct {
    Node layers; /* absent in an improvised tile */
    bool painted;
} Design;

typedef struct {
    Tiles *tiles;
    ARRAY(Design) designs; /* by tile number */
} Studio;

static Colour mean_of(const Colour pixels[TILE_PIXELS]) {
    int red = 0, green = 0, blue = 0, alpha = 0;
    for (const Colour *pixel = pixels; pixel < pixels + TILE_PIXELS; pixel++) {
        red += pixel->red * pixel->alpha;
        green += pixel->green * pixel->alpha;
        blue += pixel->blue * pixel->alpha;
        alpha += pixel->alpha;
    }
    int weight = MAX_OF(alpha, 1);
    return (Colour){(uint8_t)(red / weight), (uint8_t)(green / weight), (uint8_t)(blue / weight),
                    (uint8_t)(alpha / TILE_PIXELS)};
}

int tiles_find(const Tiles *tiles, const char *name) {
    ARRAY_EACH (i, tiles) {
        if (strcmp(tiles->items[i].name, name) == 0) {
            return (int)i;
        }
    }
    return -1;
}

int tiles_improvise(Tiles *tiles, const char *name) {
    if (tiles->count == TILES_MAX) {
        return -1;
    }
    uint64_t seed = seed_of_name(name);
    Tile tile = {.name = text_copy(name), .improvised = true};
    tile.mean = (Colour){(uint8_t)(64 + (seed & 127)), (uint8_t)(64 + (seed >> 8 & 127)),
                         (uint8_t)(64 + (seed >> 16 & 127)), UINT8_MAX};
    for (int at = 0; at < TILE_PIXELS; at++) {
        tile.pixels[at] = tile.mean;
    }
    ARRAY_PUSH(tiles, tile);
    return (int)tiles->count - 1;
}

static void list_tiles(Studio *studio, const Definitions *definitions) {
    EACH_DEFINITION(it, definitions, DEFINITION_TILE) {
        int number = tiles_find(studio->tiles, it->name);
        if (number < 0) {
            number = tiles_improvise(studio->tiles, it->name);
            ARRAY_PUSH(&studio->designs, (Design){0});
        }
        if (number < 0) {
            node_fail(it->key, "there are more than %d tiles", TILES_MAX);
        } else {
            studio->tiles->items[number].improvised = false;
            studio->designs.items[number].layers = it->value;
        }
    }
}

static bool paint(Studio *studio, int number, int depth);

/* False if it nests too deep, and no default on the way gives up its layer. */
static bool paint_other_tile(Studio *studio, Node name, int depth, Colour pixels[TILE_PIXELS]) {
    int number = tiles_find(studio->tiles, node_word(name));
    if (number < 0) {
        node_fail(name, "there is no tile named \"%s\"", node_word(name));
    } else if (depth < NESTING_MAX && paint(studio, number, depth + 1)) {
        const Tile *other = &studio->tiles->items[number];
        for (int at = 0; at < TILE_PIXELS; at++) {
            pixels[at] = colour_over(other->pixels[at], pixels[at]);
        }
    } else if (depth > 0 && !name.document->gives_way) {
        return false;
    } else {
        node_fail(name, "tiles are built on each other in a circle, or over %d deep", NESTING_MAX);
    }
    (void)node_gives_way(name, "a layer");
    return true;
}

static bool paint(Studio *studio, int number, int depth) {
    Tile *tile = &studio->tiles->items[number];
    Design *design = &studio->designs.items[number];
    if (design->painted || tile->improvised) {
        return true;
    }
    size_t count = node_item_count(design->layers);
    if (count == 0 || count > LAYERS_MAX) {
        node_fail(design->layers, "wanted a list of 1 to %d layers", LAYERS_MAX);
    }
    Colour pixels[TILE_PIXELS] = {0};
    uint64_t seeds = seed_of_name(tile->name);
    for (size_t i = 0; i < count && !design->layers.document->failed; i++) {
        Node layer = node_item(design->layers, i);
        if (node_is_text(layer)) {
            if (!paint_other_tile(studio, layer, depth, pixels)) {
                return false;
            }
        } else if (!tile_layer_paint(layer, NULL, &seeds, pixels)) {
            node_fail(layer, "a layer is the name of a tile, or has \"noise\" or \"pixels\"");
        }
    }
    memcpy(tile->pixels, pixels, sizeof pixels);
    tile->mean = mean_of(pixels);
    design->painted = true;
    return true;
}

bool tiles_load(const Definitions *definitions, Tiles *tiles, Error *error) {
    Studio studio = {tiles};
    (void)tiles_improvise(tiles, "missing"); /* until a file defines it */
    ARRAY_PUSH(&studio.designs, (Design){0});
    list_tiles(&studio, definitions);
    for (size_t number = 0; number < tiles->count; number++) {
        (void)paint(&studio, (int)number, 0); /* which at the top fails the document instead */
    }
    ARRAY_FREE(&studio.designs);
    return definitions_check(definitions, error);
}

void tiles_free(Tiles *tiles) {
    ARRAY_EACH (i, tiles) {
        free(tiles->items[i].name);
    }
    ARRAY_FREE(tiles);
}
