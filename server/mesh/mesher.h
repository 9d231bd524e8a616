/* Turns a chunk into lit, merged quads. A pure function of the chunk and its eight neighbours. */
#pragma once

#include "protocol/voxel/chunk.h"
#include "protocol/voxel/mesh.h"

/* How far, in blocks along x plus along z, a changed block can change a mesh: light spreads 14
 * cells, and falls on the faces next to the last. */
enum { MESH_INFLUENCE = LIGHT_MAX };

/* A cell of the centre whose faces have some block light at least. They cast none, so nothing else
 * need be meshed again when it starts or stops. */
typedef struct {
    uint16_t cell;
    uint8_t bright_faces; /* a bit for each that has LIGHT_MAX; the others have GLOW_LIGHT */
} Glow;

typedef ARRAY(Glow) Glows;

enum { GLOW_LIGHT = 10 };

/* Working memory for one thread. */
typedef struct Mesher Mesher;

/* `blocks` outlives the mesher. */
Mesher *mesher_create(const BlockTable *blocks);
void mesher_destroy(Mesher *mesher);

/* The mesh of chunks[NEIGHBOURHOOD_CENTRE], which lasts until the mesher's next call. A section
 * whose faces have not changed comes out the same, byte for byte. */
const ChunkMesh *mesher_build(Mesher *mesher, const Chunk *const chunks[NEIGHBOURHOOD]);
const ChunkMesh *mesher_build_glowing(Mesher *mesher, const Chunk *const chunks[NEIGHBOURHOOD],
                                      const Glows *glows);
