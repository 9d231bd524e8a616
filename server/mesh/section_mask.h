/* Which cells of a section have a trait, read straight from its packed indices. */
#pragma once

#include "protocol/voxel/section.h"

enum { SECTION_ROWS = SECTION_CELLS / CHUNK_EDGE };

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "rows are joined into wider words");

/* Bit x of rows[y * 16 + z]. */
typedef struct {
    uint16_t rows[SECTION_ROWS];
} SectionMask;

/* Lists the cells that are set, ascending, and returns how many there are. */
int section_mask_cells(const SectionMask *mask, uint16_t cells[SECTION_CELLS]);

/* `traits` is indexed by block id. */
void section_mask(const Section *section, const uint8_t *traits, unsigned trait, SectionMask *mask);
/* The same as it is worked out on processors that have no vector path. */
void section_mask_portable(const Section *section, const uint8_t *traits, unsigned trait,
                           SectionMask *mask);
/* Every trait that a cell may have, judged by the palette alone. */
unsigned section_traits(const Section *section, const uint8_t *traits);
