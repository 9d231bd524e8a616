/* What is made of far tiles, on a worker, to be sent. */
#pragma once

#include "server/far/making.h"
#include "server/world/world.h"

typedef enum {
    FAR_TILE,     /* a frame of its samples */
    FAR_PICTURE,  /* a PNG file of 4 by 4 tiles, whose x and z count in pictures */
    FAR_VILLAGES, /* JSON: the x and z of each well in such a picture's area */
    FAR_FORM_COUNT
} FarForm;

enum { PICTURE_TILES = 4, PICTURE_EDGE = PICTURE_TILES * FAR_EDGE };

/* The edge of its area, in blocks. */
static inline int32_t far_form_span(FarForm form, int32_t level) {
    return far_span(level) * (form == FAR_TILE ? 1 : PICTURE_TILES);
}

/* Set the first three members in a zeroed one. */
typedef struct {
    FarForm form;
    FarKey key;
    Buffer earlier; /* the tile's last frame, if a patch is wanted; it is taken */

    FarMaking making;
    int tiles_made;
    FarSample *samples; /* of a picture */

    RowChanges rows; /* for the caller to take, after any step */
    bool is_partial; /* the world could not be read */
    Payload payload; /* whose `base` is the hash of `earlier`; for the caller to take */
} FarProduct;

/* Works for some milliseconds, and returns whether it is done. */
bool far_product_advance(FarProduct *product, Worker *worker);
void far_product_free(FarProduct *product);
