/* A model's textures, which are painted as tiles are, in each variant's colours. */
#include "base/numbers.h"
#include "base/text.h"
#include "server/content/creatures/models.h"

enum { GRAIN_PERCENT = 7 };

typedef Colour Picture[TILE_PIXELS];

_Static_assert(sizeof(Picture) == SKIN_BYTES, "a picture is sent as it is");

/* Among the first `count`; or -1. */
static int find_texture(const Textures *textures, int count, Node name) {
    for (int i = 0; i < count; i++) {
        if (text_same_ignoring_case(node_text(textures->names[i]), node_text(name))) {
            return i;
        }
    }
    return -1;
}

static uint8_t add_texture(Textures *textures, Node name, Node design) {
    if (textures->count == MODEL_TEXTURES_MAX) {
        node_fail(name, "a model has at most %d textures, plain colours included",
                  MODEL_TEXTURES_MAX);
        return 0;
    }
    textures->names[textures->count] = name;
    textures->designs[textures->count] = design;
    return (uint8_t)textures->count++;
}

void textures_list(Node root, Textures *textures) {
    Node all = node_get(root, "textures");
    for (size_t i = 0; i < node_pair_count(all); i++) {
        Node layers = node_value(all, i);
        (void)node_word(node_key(all, i));
        if (node_item_count(layers) == 0 || node_item_count(layers) > LAYERS_MAX) {
            node_fail(layers, "wanted a list of 1 to %d layers", LAYERS_MAX);
        }
        (void)add_texture(textures, node_key(all, i), layers);
    }
}

uint8_t texture_number(Textures *textures, Node name) {
    int found = find_texture(textures, textures->count, name);
    return found >= 0 ? (uint8_t)found : add_texture(textures, name, name);
}

/* With a little grain, so that it looks of a piece with the land. */
static void paint_colour(Colour colour, Picture pixels) {
    for (int at = 0; at < TILE_PIXELS; at++) {
        int percent = 100 - (int)(mix_bits((uint64_t)at + 1) % 3) * GRAIN_PERCENT / 2;
        Colour grained = {(uint8_t)(colour.red * percent / 100),
                          (uint8_t)(colour.green * percent / 100),
                          (uint8_t)(colour.blue * percent / 100), colour.alpha};
        pixels[at] = colour_over(grained, pixels[at]);
    }
}

/* A whole tile, as the atlas has it; or a piece of a larger one, pixel for pixel. */
static void paint_tile(Node layer, const Tiles *tiles, Picture pixels) {
    node_allow_keys(layer, (const char *[]){"tile", "from", NULL});
    Node name = node_get(layer, "tile"), from = node_get(layer, "from");
    int number = tiles_find(tiles, node_word(name));
    if (number < 0 || tiles->items[number].improvised) {
        node_fail(name, "no file in tiles/ defines a tile named \"%s\"", node_word(name));
        return;
    }
    Tile *tile = &tiles->items[number];
    Painting sheet = node_present(from) ? tile->full : (Painting){TILE_EDGE, tile->pixels};
    int32_t corner[2] = {0, 0};
    if (node_present(from)) {
        node_integers(from, 2, 0, sheet.edge - 1, corner);
    }
    for (int at = 0; at < TILE_PIXELS; at++) {
        int x = corner[0] + at % TILE_EDGE, y = corner[1] + at / TILE_EDGE;
        if (x < sheet.edge && y < sheet.edge) {
            pixels[at] = colour_over(sheet.pixels[y * sheet.edge + x], pixels[at]);
        }
    }
}

/* The earlier pictures are painted. */
static void paint_texture(const Textures *textures, int number, const ColourNames *colours,
                          Picture *pictures) {
    Node design = textures->designs[number];
    Colour *pixels = pictures[number];
    memset(pixels, 0, sizeof(Picture));
    if (node_is_text(design)) {
        paint_colour(colour_read(design, colours), pixels);
    }
    uint64_t seeds = seed_of_name(node_text(textures->names[number]));
    for (size_t i = 0; !node_is_text(design) && i < node_item_count(design); i++) {
        Node layer = node_item(design, i);
        int earlier = node_is_text(layer) ? find_texture(textures, number, layer) : -1;
        if (earlier >= 0) {
            for (int at = 0; at < TILE_PIXELS; at++) {
                pixels[at] = colour_over(pictures[earlier][at], pixels[at]);
            }
        } else if (node_is_text(layer)) {
            paint_colour(colour_read(layer, colours), pixels);
        } else if (node_present(node_get(layer, "tile"))) {
            paint_tile(layer, textures->tiles, pixels);
        } else if (!tile_layer_paint(layer, colours, &seeds, pixels)) {
            node_fail(layer, "a layer is a colour or an earlier texture, or has \"noise\", "
                             "\"pixels\" or \"tile\"");
        }
    }
}

/* Equal pictures share one. */
static size_t skin_of(const Picture picture, Buffer *skins) {
    size_t at = 0;
    while (at < skins->size && memcmp(skins->data + at, picture, SKIN_BYTES) != 0) {
        at += SKIN_BYTES;
    }
    if (at == skins->size) {
        buffer_append(skins, picture, SKIN_BYTES);
    }
    return at / SKIN_BYTES;
}

/* So that a slip in a name does not go unnoticed. */
static void check_colours(const ColourNames *colours) {
    for (size_t i = 0; i < node_pair_count(colours->shared); i++) {
        (void)node_word(node_key(colours->shared, i));
        (void)colour_read(node_value(colours->shared, i), NULL);
    }
    for (size_t i = 0; i < node_pair_count(colours->own); i++) {
        Node name = node_key(colours->own, i);
        if (!node_present(node_get(colours->shared, node_word(name)))) {
            node_fail(name, "\"%s\" is not among the model's colours", node_word(name));
        }
        (void)colour_read(node_value(colours->own, i), NULL);
    }
}

void textures_paint(Node root, const Textures *textures, CreatureModel *model) {
    Picture *pictures = memory_zeroed(MODEL_TEXTURES_MAX, sizeof(Picture));
    model->texture_count = textures->count;
    for (ModelVariant *it = model->variants; it < model->variants + model->variant_count; it++) {
        ColourNames colours = {node_get(node_get(root, "variants"), it->name),
                               node_get(root, "colours")};
        check_colours(&colours);
        for (int i = 0; i < textures->count && !root.document->failed; i++) {
            paint_texture(textures, i, &colours, pictures);
            size_t skin = skin_of(pictures[i], &model->skins);
            if (skin == MODEL_SKINS_MAX) {
                node_fail(textures->names[i],
                          "in all their variants' colours, the textures make over %d pictures",
                          MODEL_SKINS_MAX);
            }
            it->skins[i] = (uint8_t)skin;
        }
    }
    free(pictures);
}
