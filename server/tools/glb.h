/* Writes chunk meshes as binary glTF 2.0: a node for each chunk, a primitive for each layer. */
#pragma once

#include <stdio.h>

#include "protocol/voxel/mesh_geometry.h"
#include "server/report/reply.h"

/* The file starts with a description of all that follows, so the chunks are gone through twice:
 * glb_describe for each, glb_finish_description, glb_write_start, then glb_write_chunk for each
 * in the same order. */
typedef struct {
    Bytes atlas_png;
    json_t *nodes, *meshes, *accessors, *views;
    char *description;
    uint64_t binary_size, triangles;
} Glb;

/* Borrows the atlas. */
Glb glb_create(Bytes atlas_png);
void glb_free(Glb *glb);
/* What the geometry must be expanded with. */
GeometryStyle glb_style(const Glb *glb);

/* `place` is in chunks from the scene's origin. */
void glb_describe(Glb *glb, const char *name, ChunkPos place, const Geometry *geometry);
/* Returns the size of the file, which must be under 4 GiB to be written. */
uint64_t glb_finish_description(Glb *glb);

/* On false, errno says why. */
bool glb_write_start(const Glb *glb, FILE *file);
bool glb_write_chunk(const Geometry *geometry, FILE *file);
