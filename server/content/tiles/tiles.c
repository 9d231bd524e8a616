#include "server/content/tiles/tiles.h"

#include "base/compress.h"
#include "base/numbers.h"
#include "base/text.h"

enum { NESTING_MAX = 8, FINEST_TILES_MAX = 1024 };

typedef struct {
    Tiles *tiles;
    ARRAY(const Definition *) designs; /* by tile number; NULL for an improvised one */
    size_t fine_pixels;                /* of those that are finer than the atlas */
} Studio;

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
            ARRAY_PUSH(&studio->designs, NULL);
        }
        if (number < 0) {
            node_fail(it->key, "there are more than %d tiles", TILES_MAX);
        } else {
            studio->tiles->items[number].improvised = false;
            studio->designs.items[number] = it;
        }
    }
}

static bool paint(Studio *studio, int number, int depth);

/* False if it nests too deep, and no default on the way gives up its layer. */
static bool paint_other_tile(Studio *studio, Node name, int depth, Painting *painting) {
    int number = tiles_find(studio->tiles, node_word(name));
    if (number < 0) {
        node_fail(name, "there is no tile named \"%s\"", node_word(name));
    } else if (depth < NESTING_MAX && paint(studio, number, depth + 1)) {
        Tile *other = &studio->tiles->items[number];
        painting_cover(painting,
                       other->improvised ? (Painting){TILE_EDGE, other->pixels} : other->full);
    } else if (depth > 0 && !name.document->gives_way) {
        return false;
    } else {
        node_fail(name, "tiles are built on each other in a circle, or over %d deep", NESTING_MAX);
    }
    (void)node_gives_way(name, "a layer");
    return true;
}

static bool paint_layers(Studio *studio, const Definition *design, int depth, Painting *painting) {
    size_t count = node_item_count(design->value);
    if (count == 0 || count > LAYERS_MAX) {
        node_fail(design->value, "wanted a list of 1 to %d layers", LAYERS_MAX);
    }
    uint64_t seeds = seed_of_name(design->name);
    for (size_t i = 0; i < count && !design->value.document->failed; i++) {
        Node layer = node_item(design->value, i);
        Colour pixels[TILE_PIXELS] = {0};
        if (node_is_text(layer)) {
            if (!paint_other_tile(studio, layer, depth, painting)) {
                return false;
            }
        } else if (tile_layer_paint(layer, NULL, &seeds, pixels)) {
            painting_cover(painting, (Painting){TILE_EDGE, pixels});
        } else {
            node_fail(layer, "a layer is the name of a tile, or has \"noise\" or \"pixels\"");
        }
    }
    return true;
}

static void paint_file(Document *document, Painting *painting) {
    Painting read;
    Error cause;
    if (painting_from_png(buffer_bytes(&document->source->text), &read, &cause)) {
        free(painting->pixels);
        *painting = read;
    } else if (!document->failed) {
        document->failed = true;
        error_set(&document->error, "%s: %s", document->source->path, cause.message);
    }
}

/* One that passes the limit is kept no finer than the atlas, so that memory stays bounded. */
static void count_pixels(Studio *studio, const Definition *design, Tile *tile) {
    int edge = tile->full.edge;
    studio->fine_pixels += edge > TILE_EDGE ? (size_t)(edge * edge) : 0;
    if (studio->fine_pixels > (size_t)FINEST_TILES_MAX * PICTURE_EDGE_MAX * PICTURE_EDGE_MAX) {
        node_fail(design->key, "the tiles have more pixels than %d of %d by %d: make some smaller",
                  FINEST_TILES_MAX, PICTURE_EDGE_MAX, PICTURE_EDGE_MAX);
        free(tile->full.pixels);
        tile->full = painting_clear(TILE_EDGE);
    }
}

static bool paint(Studio *studio, int number, int depth) {
    Tile *tile = &studio->tiles->items[number];
    const Definition *design = studio->designs.items[number];
    if (tile->full.pixels || tile->improvised) {
        return true;
    }
    Painting painting = painting_clear(TILE_EDGE);
    if (source_is_picture(design->value.document->source)) {
        paint_file(design->value.document, &painting);
    } else if (!paint_layers(studio, design, depth, &painting)) {
        free(painting.pixels);
        return false;
    }
    free(tile->full.pixels); /* of a turn within a circle */
    tile->full = painting;
    painting_shrink(painting, TILE_EDGE, tile->pixels);
    painting_shrink(painting, 1, &tile->mean);
    count_pixels(studio, design, tile);
    return true;
}

bool tiles_load(const Definitions *definitions, Tiles *tiles, Error *error) {
    Studio studio = {tiles};
    (void)tiles_improvise(tiles, "missing"); /* until a file defines it */
    ARRAY_PUSH(&studio.designs, NULL);
    list_tiles(&studio, definitions);
    for (size_t number = 0; number < tiles->count; number++) {
        (void)paint(&studio, (int)number, 0); /* which at the top fails the document instead */
    }
    ARRAY_FREE(&studio.designs);
    return definitions_check(definitions, error);
}

bool tiles_publish(Tiles *tiles, Assets *assets, Error *error) {
    Compressor compressor = {0};
    bool fits = true;
    for (Tile *tile = tiles->items; tile < tiles->items + tiles->count && fits; tile++) {
        int edge = tile->full.edge;
        if (edge > TILE_EDGE) {
            char name[ASSET_NAME_MAX + 1];
            picture_name_write((PictureName){edge, (int)(tile - tiles->items)}, name);
            Bytes pixels = {(uint8_t *)tile->full.pixels, (size_t)(edge * edge) * sizeof(Colour)};
            fits = assets_fill(assets, assets_name(assets, name),
                               compress_bytes(&compressor, pixels), error) ||
                   FAIL(error, "the tile %s: %s", tile->name, error->message);
        }
        free(tile->full.pixels);
        tile->full = (Painting){0};
    }
    compressor_free(&compressor);
    return fits;
}

void tiles_free(Tiles *tiles) {
    ARRAY_EACH (i, tiles) {
        free(tiles->items[i].name);
        free(tiles->items[i].full.pixels);
    }
    ARRAY_FREE(tiles);
}
