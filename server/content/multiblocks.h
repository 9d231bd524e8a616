/* The shapes that a hammer turns into machines, from the files in multiblocks/. */
#pragma once

#include "protocol/voxel/machine.h"
#include "server/content/station_kinds.h"
#include "server/content/template.h"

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
    /* What the station of a formed one stores. The signature changes with its cells, master or
     * ports, but not with its recipes. */
    uint64_t signature;
    PortList port_list;
    ARRAY(uint64_t) shapes; /* signatures without ports: its own, then with blocks' former names */
} Multiblock;

/* The host's, then the defaults, each by name: of two that fit alike, the first forms. */
typedef ARRAY(Multiblock) Multiblocks;

/* The caller frees the result, on failure too. */
bool multiblocks_load(const Definitions *definitions, const BlockTable *blocks,
                      const ItemTable *items, Multiblocks *multiblocks, Error *error);
const Multiblock *multiblocks_find(const Multiblocks *multiblocks, const char *name);
void multiblocks_free(Multiblocks *multiblocks);

/* In signatures.c. */

/* Sets the signature, port list and shapes of each. */
void multiblocks_sign(Multiblocks *multiblocks, const BlockTable *blocks);

/* Whether a machine with that signature was formed from these cells and this master, whatever its
 * ports were. If `ports` is empty, as it is for one formed by 0.1.0, they are sought among today's
 * and filled in. That can take long, so it is for workers. */
bool multiblock_had_signature(const Multiblock *multiblock, uint64_t signature, PortList *ports);
/* Turns the bits of the switched ones among `ports` into bits for today's ports, so that each
 * keeps its mode. */
uint16_t multiblock_carry_switches(const Multiblock *multiblock, const PortList *ports,
                                   uint16_t switched);
