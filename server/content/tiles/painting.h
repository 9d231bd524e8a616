/* Square pictures of any of the sizes that a tile may have. */
#pragma once

#include "protocol/wire/pictures.h"
#include "server/content/tiles/tile_layer.h"

/* It owns its pixels, whose rows run from the top. */
typedef struct {
    int edge;
    Colour *pixels;
} Painting;

Painting painting_clear(int edge);
/* Of any colour type. Its size is checked before it is decoded. */
bool painting_from_png(Bytes file, Painting *painting, Error *error);

/* The coarser of the two is enlarged to the other's size, with sharp edges. */
void painting_cover(Painting *under, Painting top);
/* Each pixel is the mean of those that it stands for. `edge` is at most the painting's. */
void painting_shrink(Painting painting, int edge, Colour *pixels);
