#include "server/content/tiles.h"

#include "protocol/base/numbers.h"
#include "protocol/base/text.h"

enum { LAYERS_MAX = 16, NESTING_MAX = 8 };

typedef struct {
    Node layers; /* absent in an improvised tile */
    bool painted;
} Design;

/* Every file stays open until the end, since a tile may be built on one from any of them. */
typedef struct {
    Tiles *tiles;
    ARRAY(Design) designs; /* by tile number */
    ARRAY(Document *) documents;
} Studio;

static uint64_t seed_of_name(const char *name) {
    uint64_t seed = 0;
    for (const char *letter = name; *letter; letter++) {
        seed = mix_bits(seed + (uint8_t)*letter);
    }
    return seed;
}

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

static void list_tiles(Studio *studio, Node root) {
    for (size_t i = 0; i < node_pair_count(root) && !root.document->failed; i++) {
        Node key = node_key(root, i);
        const char *name = node_word(key);
        int number = tiles_find(studio->tiles, name);
        if (number < 0) {
            number = tiles_improvise(studio->tiles, name);
            ARRAY_PUSH(&studio->designs, (Design){0});
        }
        if (number < 0) {
            node_fail(key, "there are more than %d tiles", TILES_MAX);
        } else if (!studio->tiles->items[number].improvised) {
            node_fail(key, "%s is defined twice; to change a tile, replace its whole file", name);
        } else {
            studio->tiles->items[number].improvised = false;
            studio->designs.items[number].layers = node_value(root, i);
        }
    }
}

static const Tile *painted_tile(Studio *studio, int number, int depth);

static void paint_other_tile(Studio *studio, Node name, int depth, Colour pixels[TILE_PIXELS]) {
    int number = tiles_find(studio->tiles, node_word(name));
    if (number < 0) {
        node_fail(name, "there is no tile named \"%s\"", node_word(name));
    } else if (depth == NESTING_MAX) {
        node_fail(name, "tiles are built on each other in a circle, or over %d deep", NESTING_MAX);
    } else {
        const Tile *other = painted_tile(studio, number, depth + 1);
        for (int at = 0; at < TILE_PIXELS; at++) {
            pixels[at] = colour_over(other->pixels[at], pixels[at]);
        }
    }
}

static const Tile *painted_tile(Studio *studio, int number, int depth) {
    Tile *tile = &studio->tiles->items[number];
    Design *design = &studio->designs.items[number];
    if (design->painted || tile->improvised) {
        return tile;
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
            paint_other_tile(studio, layer, depth, pixels);
        } else if (node_present(node_get(layer, "noise"))) {
            tile_layer_noise(layer, next_random(&seeds), pixels);
        } else if (node_present(node_get(layer, "pixels"))) {
            tile_layer_pixels(layer, pixels);
        } else {
            node_fail(layer, "a layer is the name of a tile, or has \"noise\" or \"pixels\"");
        }
    }
    memcpy(tile->pixels, pixels, sizeof pixels);
    tile->mean = mean_of(pixels);
    design->painted = true;
    return tile;
}

bool tiles_load(const Sources *sources, Tiles *tiles, Error *error) {
    Studio studio = {tiles};
    (void)tiles_improvise(tiles, "missing"); /* until a file defines it */
    ARRAY_PUSH(&studio.designs, (Design){0});
    bool loaded = true;
    ARRAY_EACH (i, sources) {
        if (loaded && text_starts_with(sources->items[i].name, "tiles/")) {
            Document *document = NEW(Document);
            ARRAY_PUSH(&studio.documents, document);
            list_tiles(&studio, document_open(document, &sources->items[i]));
            loaded = !document->failed;
        }
    }
    for (size_t number = 0; loaded && number < tiles->count; number++) {
        (void)painted_tile(&studio, (int)number, 0);
    }
    ARRAY_EACH (i, &studio.documents) {
        loaded &= document_close(studio.documents.items[i], error);
        free(studio.documents.items[i]);
    }
    ARRAY_FREE(&studio.documents);
    ARRAY_FREE(&studio.designs);
    return loaded;
}

void tiles_free(Tiles *tiles) {
    ARRAY_EACH (i, tiles) {
        free(tiles->items[i].name);
    }
    ARRAY_FREE(tiles);
}
