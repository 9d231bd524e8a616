/* The server's meshes, kept on the graphics card. */
#pragma once

#include "base/map.h"
#include "client/lib/hamlet.h"
#include "client/play/system/gl.h"
#include <cglm/cglm.h>

typedef struct {
    int32_t x, z;
    bool stale;
    float distance;                            /* in blocks, from the centre */
    GLuint array, buffers[2];                  /* 0 unless it is on the card */
    int32_t vertex_count;                      /* when it last was */
    int32_t layer_starts[HAMLET_COLLIDER + 1]; /* among the indices */
    float bottom, top;
} ChunkBuffer;

/* Zero it, and set the client. */
typedef struct {
    const HamletClient *client;
    Map chunks; /* of ChunkBuffer: one for each mesh that the client holds */
    HamletGeometry *scratch;
    int64_t vertex_count;      /* on the card */
    double centre_x, centre_z; /* near the eye */
    int32_t view_chunks;
    bool is_settled;
    float range; /* in blocks: how far the land can be drawn */
} ChunkBuffers;

/* A mesh came, changed or went. */
void chunk_buffers_note(ChunkBuffers *buffers, int32_t chunk_x, int32_t chunk_z);
/* Renews all that changed, so that no seam shows, and adds up to `new_max` that are new. Returns
 * whether none is left. Where the land is too dense for the card, only the nearest is kept. */
bool chunk_buffers_update(ChunkBuffers *buffers, const double eye[3], int32_t view_chunks,
                          int new_max);
/* How far it is from the eye to the nearest chunk that has not come, up to the range. */
float chunk_buffers_covered(const ChunkBuffers *buffers, const double eye[3]);
void chunk_buffers_free(ChunkBuffers *buffers);
