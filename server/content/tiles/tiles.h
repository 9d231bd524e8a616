/* The pictures on blocks, painted from the files in tiles/. */
#pragma once

#include "server/content/assets/assets.h"
#include "server/content/files/definitions.h"
#include "server/content/tiles/painting.h"

typedef struct {
    char *name;
    bool improvised; /* no file defines it */
    Colour mean;     /* each pixel counts by its alpha */
    Colour pixels[TILE_PIXELS];
    Painting full; /* at its own size, until it is published; none if it is improvised */
} Tile;

/* A tile's number is its place here and in the atlas. Tile 0 is `missing`. */
typedef ARRAY(Tile) Tiles;

/* The caller frees the tiles, on failure too. */
bool tiles_load(const Definitions *definitions, Tiles *tiles, Error *error);
void tiles_free(Tiles *tiles);

/* -1 if there is none of that name. */
int tiles_find(const Tiles *tiles, const char *name);
/* Adds a plain tile, coloured from its name, and returns its number; -1 if there is no room. */
int tiles_improvise(Tiles *tiles, const char *name);

/* Makes an asset of each that is finer than the atlas, and frees every full painting. */
bool tiles_publish(Tiles *tiles, Assets *assets, Error *error);

/* All tiles in one picture. `png` comes empty. The caller frees it, on failure too. */
bool atlas_encode(const Tiles *tiles, Buffer *png, Error *error);
