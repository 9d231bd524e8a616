/* The first stage of a chunk: ground, water, caves and veins. */
#pragma once

#include "server/worldgen/parts.h"

/* As generate_terrain. */
void terrain_make(const Generator *generator, ChunkPos position, Chunk *chunk, Surface *surface);
