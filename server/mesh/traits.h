/* What the mesher asks about a block, as bits. */
#pragma once

#include "protocol/voxel/block_table.h"

typedef enum {
    TRAIT_CUBE = 1,
    TRAIT_LIQUID = 2,
    TRAIT_SHAPE = 4,   /* boxes or crossed planes */
    TRAIT_FILLS = 8,   /* leaves no air in its cell */
    TRAIT_HIDES = 16,  /* takes no light, and ends the open sky above a column */
    TRAIT_ROOFS = 32,  /* takes light, and passes on none but its own */
    TRAIT_SHADES = 64, /* ends the open sky without hiding */
    TRAIT_GLOWS = 128,
} Trait;

uint8_t traits_of(const Block *block);
