/* The shapes that a hammer turns into machines, from the files in multiblocks/. */
#pragma once

#include "protocol/voxel/machine.h"
#include "server/content/station_kinds.h"
#include "server/content/template.h"

enum { PORTS_MAX = 16 };

typedef struct {
    BlockPos offset;
    const TemplateKey *key;
    /* What meshes show there once it is formed, and while it works; air if the block itself. */
    BlockId looks[2];
} MultiblockPart;

/* An outer face through which items pass. */
typedef struct {
    BlockPos offset;
    Face face;
    bool is_output; /* until a hammer switches it */
} Port;

typedef struct {
    char *name;
    Template template;
    BlockPos trigger, master;
    bool may_mirror;
    ARRAY(MultiblockPart) parts; /* in the order in which they are written */
    ARRAY(Port) ports;
    StationKind station;
    uint64_t signature; /* changes with its cells, master or ports, but not with its recipes */
} Multiblock;

/* The host's, then the defaults, each by name: of two that fit alike, the first forms. */
typedef ARRAY(Multiblock) Multiblocks;

/* The caller frees the result, on failure too. */
bool multiblocks_load(const Definitions *definitions, const BlockTable *blocks,
                      const ItemTable *items, Multiblocks *multiblocks, Error *error);
const Multiblock *multiblocks_find(const Multiblocks *multiblocks, const char *name);
void multiblocks_free(Multiblocks *multiblocks);
