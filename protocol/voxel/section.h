/* 16x16x16 blocks as a palette and packed indices, in the order of cell_index. */
#pragma once

#include "protocol/voxel/block_table.h"

/* A zeroed section is all air. */
typedef struct {
    /* Bits per cell, low bits of each byte first. 0: every cell is `uniform`. 1, 2, 4 or 8:
     * indices into the palette. 16: the ids themselves, low byte first. */
    uint8_t bits;
    BlockId uniform;
    uint16_t palette_size; /* entries may be unused */
    BlockId *palette;      /* room for 1 << bits; shares the allocation of `cells` */
    uint8_t *cells;
} Section;

static inline BlockId section_get(const Section *section, int cell) {
    if (section->bits == 0) {
        return section->uniform;
    }
    int bit = cell * section->bits;
    const uint8_t *at = &section->cells[bit >> 3];
    if (section->bits == 16) {
        return (BlockId)(at[0] | at[1] << 8);
    }
    return section->palette[*at >> (bit & 7) & ((1 << section->bits) - 1)];
}

static inline size_t section_cell_bytes(const Section *section) {
    return (size_t)section->bits * (SECTION_CELLS / 8);
}

void section_set(Section *section, int cell, BlockId block);
void section_unpack(const Section *section, BlockId cells[SECTION_CELLS]);

/* These three replace what the section held. */
void section_fill(Section *section, BlockId block);
void section_pack(Section *section, const BlockId cells[SECTION_CELLS]);
/* For code that packs cells itself: it must then set every cell, and the palette. */
void section_allocate(Section *section, int bits);

/* Leaves only the palette entries that are used, in the order of their ids, with the fewest bits.
 * So its bytes tell nothing but its blocks. */
void section_compact(Section *section);

Section section_copy(const Section *section);
size_t section_memory(const Section *section);

void section_encode(const Section *section, Buffer *out);
/* Fails the reader unless every cell is an id below `id_count`. */
void section_decode(Section *section, Reader *reader, size_t id_count);
