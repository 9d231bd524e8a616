/* Painting one layer of a tile's definition: noise, or rows of pixels. */
#pragma once

#include "protocol/voxel/mesh_atlas.h"
#include "server/content/files/document.h"

enum { TILE_PIXELS = TILE_EDGE * TILE_EDGE, LAYERS_MAX = 16 };

/* In sRGB, not multiplied by alpha. */
typedef struct {
    uint8_t red, green, blue, alpha;
} Colour;

Colour colour_over(Colour top, Colour under);

/* Mappings from names to colours, of which the first wins. Tiles have none: theirs is NULL. */
typedef struct {
    Node own, shared;
} ColourNames;

/* RRGGBB, RRGGBBAA, clear or a name, which may be made lighter or darker as in wool-20. */
Colour colour_read(Node node, const ColourNames *names);

/* Paints a layer with "noise" or "pixels" over `pixels`, whose rows run from the top. A noise takes
 * the next of the seeds. False if the layer has neither key. */
bool tile_layer_paint(Node layer, const ColourNames *names, uint64_t *seeds,
                      Colour pixels[TILE_PIXELS]);
uint64_t seed_of_name(const char *name);
