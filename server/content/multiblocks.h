/* The shapes that a hammer turns into machines, from the files in multiblocks/. */
#pragma once

#include "protocol/voxel/machine.h"
#include "server/content/template.h"

typedef struct {
    BlockPos offset;
    const TemplateKey *key;
    BlockId look; /* what meshes show there once it is formed; air if the block itself */
} MultiblockPart;

typedef struct {
    char *name;
    Template template;
    BlockPos trigger, master;
    bool may_mirror;
    ARRAY(MultiblockPart) parts; /* in the order in which they are written */
} Multiblock;

/* Sorted by name. */
typedef ARRAY(Multiblock) Multiblocks;

/* The caller frees the result, on failure too. */
bool multiblocks_load(const Sources *sources, const BlockTable *blocks, Multiblocks *multiblocks,
                      Error *error);
const Multiblock *multiblocks_find(const Multiblocks *multiblocks, const char *name);
void multiblocks_free(Multiblocks *multiblocks);
