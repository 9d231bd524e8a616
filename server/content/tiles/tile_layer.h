/* Painting one layer of a tile's definition: noise, or rows of pixels. */
#pragma once

#include "protocol/voxel/mesh_atlas.h"
#include "server/content/files/document.h"

enum { TILE_PIXELS = TILE_EDGE * TILE_EDGE };

/* In sRGB, not multiplied by alpha. */
typedef struct {
    uint8_t red, green, blue, alpha;
} Colour;

Colour colour_over(Colour top, Colour under);

/* Each paints over `pixels`, whose rows run from the top. */
void tile_layer_noise(Node layer, uint64_t seed, Colour pixels[TILE_PIXELS]);
void tile_layer_pixels(Node layer, Colour pixels[TILE_PIXELS]);
