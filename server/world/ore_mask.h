/* Ore that touches no see-through block is sent as stone, so that a client cannot look through
 * rock. Ore is whatever the world's veins are made of, gravel as much as gold: a chunk's veins
 * share their dice, so one kind would give the others away. Veins replace only stone. */
#pragma once

#include "protocol/voxel/chunk.h"
#include "server/content/profile.h"

typedef struct {
    const BlockTable *blocks;
    uint8_t *is_ore; /* by id: an opaque cube that lies in veins, or has the tag "ore" */
    BlockId stone;
} OreMask;

bool ore_mask_init(OreMask *mask, const BlockTable *blocks, const Profile *profile, Error *error);
void ore_mask_free(OreMask *mask);

/* What clients are told of a cell of the centre chunk. */
BlockId ore_mask_cell(const OreMask *mask, const Chunk *const chunks[NEIGHBOURHOOD], int cell);
/* The centre chunk's sections. Their palettes too keep no trace of what is hidden. */
void ore_mask_encode(const OreMask *mask, const Chunk *const chunks[NEIGHBOURHOOD], Buffer *out);
