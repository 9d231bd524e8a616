/* How formed machines, and whatever is at work, show in meshes. */
#pragma once

#include "server/content/content.h"
#include "server/mesh/mesher.h"

/* As mesher_build, with blocks of the centre swapped for their looks. What is at work glows, most
 * where its working look differs. No face of another chunk changes. */
const ChunkMesh *mesh_with_looks(Mesher *mesher, const Content *content, ChunkPos position,
                                 const Chunk *const chunks[NEIGHBOURHOOD]);
