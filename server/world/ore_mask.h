/* Ore that touches no see-through block is sent as stone, so that a client cannot look through
 * rock. */
#pragma once

#include "protocol/voxel/chunk.h"

typedef struct {
    const BlockTable *blocks;
    bool *is_ore; /* by id: an opaque cube with the tag "ore" */
    BlockId stone;
} OreMask;

bool ore_mask_init(OreMask *mask, const BlockTable *blocks, Error *error);
void ore_mask_free(OreMask *mask);

/* What clients are told of a cell of the centre chunk. */
BlockId ore_mask_cell(const OreMask *mask, const Chunk *const chunks[NEIGHBOURHOOD], int cell);
/* The centre chunk's sections. Their palettes too keep no trace of what is hidden. */
void ore_mask_encode(const OreMask *mask, const Chunk *const chunks[NEIGHBOURHOOD], Buffer *out);
