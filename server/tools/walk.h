/* Visits an area's chunks, made by the workers through the same stages as on a server. Memory does
 * not grow with the area. */
#pragma once

#include "server/tools/tool.h"
#include "server/world/world.h"

typedef struct {
    ChunkRect area;
    Need need;        /* NEED_CHUNK or NEED_AREA: what `visit` may ask the world for */
    uint64_t shuffle; /* unless 0, seeds a random order of requests; that of visits stays */
    /* Called on the caller's thread, x outer and z inner. False ends the walk. */
    bool (*visit)(void *context, const World *world, ChunkPos position, Error *error);
    void *context;
} Walk;

bool walk_chunks(const Setup *setup, const Walk *walk, Error *error);
