/* The rules of docs/meshes.md, applied a block at a time to a whole scene. It shares no code with
 * the mesher. */
#pragma once

#include "tests/unit/mesh/scene.h"

typedef struct Oracle Oracle;

/* Copies the scene and floods it with light. All its blocks lie from y = `low` to `high`. */
Oracle *oracle_create(const Scene *scene, int low, int high);
void oracle_destroy(Oracle *oracle);

/* Fails the test unless the mesh covers each visible face of that chunk once, with its block,
 * light and detail, lists each shape, and holds nothing else. Returns how many faces there are. */
int oracle_check(const Oracle *oracle, ChunkPos position, const ChunkMesh *mesh);
