/* The far tiles, kept on the graphics card. */
#pragma once

#include "base/map.h"
#include "client/lib/hamlet.h"
#include "client/play/draw/tiles.h"
#include "client/play/system/gl.h"

enum { QUARTERS = 4, QUARTER_QUADS_MAX = (1 << 14) - 1 }; /* for 16-bit indices */

/* Its quads are first the solid ones, and then the liquid. */
typedef struct {
    GLuint array, buffer;
    int32_t solid_quads, quads;
    float top;
} FarQuarter;

typedef struct {
    int32_t level, x, z;
    bool is_stale, is_on_card;
    FarQuarter quarters[QUARTERS];
} FarBuffer;

/* Zero it, and set the client. */
typedef struct {
    const HamletClient *client;
    Map tiles; /* of FarBuffer: one for each tile that the client holds */
    HamletGeometry *scratch;
    GLuint indices;
    int64_t quads; /* on the card */
    bool is_settled;
} FarBuffers;

/* A tile came, changed or went. */
void far_buffers_note(FarBuffers *buffers, int32_t level, int32_t x, int32_t z);
/* Renews up to `most` tiles, the coarsest first. Returns whether none is left. */
bool far_buffers_update(FarBuffers *buffers, const TileTexture *tiles, int most);
/* Whether that tile is on the card. */
bool far_buffers_have(const FarBuffers *buffers, int32_t level, int32_t x, int32_t z);
void far_buffers_free(FarBuffers *buffers);
