/* A build from Minecraft: a structure block's .nbt, a .schem or a .litematic, told apart by what
 * it holds. A pure function of untrusted bytes. */
#pragma once

#include "protocol/voxel/coords.h"
#include "server/tools/import/foreign_block.h"

/* The first holds for the file, and again for what it expands to. */
enum { STRUCTURE_FILE_MIB_MAX = 32, STRUCTURE_PALETTE_MAX = 4096 };

typedef struct {
    BlockPos size;
    ARRAY(ForeignBlock) palette; /* each block once, with what jigsaws become */
    uint16_t *cells; /* in a template's order: 0 if left out, else 1 + the index in the palette */
    int32_t palette_count;
    int32_t jigsaw_count; /* whose cells hold their final states */
    /* Not read: entities, blocks with data of their own, and blocks whose cell a later one took. */
    int32_t entity_count, data_count, overwritten_count;
} StructureFile;

/* Takes gzip or plain NBT, and that one of its palettes, counted from 0. The caller frees the
 * result, on failure too. */
bool structure_file_read(Bytes bytes, int32_t palette, StructureFile *file, Error *error);
void structure_file_free(StructureFile *file);
