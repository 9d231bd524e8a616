#include "protocol/voxel/section.h"

#include <string.h>

enum { PALETTE_MAX = 256, DIRECT_BITS = 16 };

static size_t palette_room(const Section *section) {
    return section->bits == 0 || section->bits == DIRECT_BITS ? 0 : (size_t)1 << section->bits;
}

size_t section_memory(const Section *section) {
    return section_cell_bytes(section) + palette_room(section) * sizeof(BlockId);
}

void section_fill(Section *section, BlockId block) {
    free(section->cells);
    *section = (Section){.uniform = block};
}

void section_allocate(Section *section, int bits) {
    section_fill(section, BLOCK_AIR);
    section->bits = (uint8_t)bits;
    section->cells = memory_alloc(section_memory(section));
    section->palette = (BlockId *)(section->cells + section_cell_bytes(section));
    memset(section->palette, 0, palette_room(section) * sizeof(BlockId));
}

Section section_copy(const Section *section) {
    Section copy = *section;
    if (section->bits) {
        copy.cells = memory_copy(section->cells, section_memory(section));
        copy.palette = (BlockId *)(copy.cells + section_cell_bytes(section));
    }
    return copy;
}

/* Stores a palette index, or the id itself in a direct section. */
static void store(Section *section, int cell, unsigned value) {
    int bit = cell * section->bits;
    uint8_t *at = &section->cells[bit >> 3];
    if (section->bits == DIRECT_BITS) {
        at[0] = (uint8_t)value;
        at[1] = (uint8_t)(value >> 8);
        return;
    }
    unsigned mask = ((1U << section->bits) - 1) << (bit & 7);
    *at = (uint8_t)((*at & ~mask) | value << (bit & 7));
}

/* `size` if the block is not there. */
static unsigned palette_index(const BlockId *palette, unsigned size, BlockId block) {
    unsigned index = 0;
    while (index < size && palette[index] != block) {
        index++;
    }
    return index;
}

static int bits_for(unsigned palette_size) {
    int bits = 1;
    while (palette_size > 1U << bits) {
        bits *= 2;
    }
    return bits;
}

void section_pack(Section *section, const BlockId cells[SECTION_CELLS]) {
    BlockId palette[PALETTE_MAX + 1] = {cells[0]};
    uint8_t indices[SECTION_CELLS];
    unsigned size = 1, index = 0;
    for (int cell = 0; cell < SECTION_CELLS && size <= PALETTE_MAX; cell++) {
        if (cells[cell] != palette[index]) {
            index = palette_index(palette, size, cells[cell]);
            palette[index] = cells[cell];
            size += index == size;
        }
        indices[cell] = (uint8_t)index;
    }
    if (size == 1) {
        section_fill(section, palette[0]);
        return;
    }
    int bits = bits_for(size);
    section_allocate(section, bits);
    if (bits == DIRECT_BITS) {
        for (int cell = 0; cell < SECTION_CELLS; cell++) {
            store(section, cell, cells[cell]);
        }
        return;
    }
    section->palette_size = (uint16_t)size;
    memcpy(section->palette, palette, size * sizeof(BlockId));
    uint8_t *out = section->cells;
    for (int cell = 0; cell < SECTION_CELLS;) {
        unsigned byte = 0;
        for (int shift = 0; shift < 8; shift += bits) {
            byte |= (unsigned)indices[cell++] << shift;
        }
        *out++ = (uint8_t)byte;
    }
}

/* Lists the blocks that the bytes stand for, in order. Returns how many there are. */
static unsigned list_blocks(const Section *section, const bool has_byte[256], BlockId *palette) {
    unsigned size = 0, mask = (1U << section->bits) - 1;
    for (unsigned byte = 0; byte < 256; byte++) {
        for (int shift = 0; has_byte[byte] && shift < 8; shift += section->bits) {
            BlockId block = section->palette[byte >> shift & mask];
            if (palette_index(palette, size, block) == size) {
                unsigned at = size++;
                for (; at > 0 && palette[at - 1] > block; at--) {
                    palette[at] = palette[at - 1];
                }
                palette[at] = block;
            }
        }
    }
    return size;
}

/* Each byte of cells becomes 8 / `shrink` bits. Inlined, `shrink` unrolls the loop. */
static inline void translate(const uint8_t *from, const uint8_t table[256], int shrink, uint8_t *to,
                             size_t to_size) {
    for (size_t at = 0; at < to_size; at++) {
        unsigned byte = 0;
        for (int i = 0; i < shrink; i++) {
            byte |= (unsigned)table[*from++] << (i * 8 / shrink);
        }
        to[at] = (uint8_t)byte;
    }
}

void section_compact(Section *section) {
    if (section->bits == DIRECT_BITS) {
        BlockId cells[SECTION_CELLS];
        section_unpack(section, cells);
        section_pack(section, cells);
    }
    if (section->bits == 0 || section->bits == DIRECT_BITS) {
        return;
    }
    Section old = *section;
    bool has_byte[256] = {0};
    for (size_t at = 0; at < section_cell_bytes(&old); at++) {
        has_byte[old.cells[at]] = true;
    }
    BlockId palette[PALETTE_MAX] = {0};
    unsigned size = list_blocks(&old, has_byte, palette);
    if (size <= 1) {
        section_fill(section, palette[0]);
        return;
    }
    *section = (Section){0};
    section_allocate(section, bits_for(size));
    section->palette_size = (uint16_t)size;
    memcpy(section->palette, palette, size * sizeof(BlockId));
    uint8_t table[256] = {0};
    for (unsigned byte = 0; byte < 256; byte++) {
        for (int i = 0; has_byte[byte] && i < 8 / old.bits; i++) {
            BlockId block = old.palette[byte >> (i * old.bits) & ((1U << old.bits) - 1)];
            table[byte] |= (uint8_t)(palette_index(palette, size, block) << (i * section->bits));
        }
    }
    size_t bytes = section_cell_bytes(section);
    if (old.bits == section->bits) {
        translate(old.cells, table, 1, section->cells, bytes);
    } else {
        translate(old.cells, table, old.bits / section->bits, section->cells, bytes);
    }
    free(old.cells);
}

/* Expands a byte at a time through a table. Inlined, `bits` makes every copy a fixed size. */
static inline void unpack_small(const Section *section, BlockId *cells, int bits) {
    int per_byte = 8 / bits;
    BlockId expanded[256 * 8];
    for (int byte = 0; byte < 256; byte++) {
        for (int i = 0; i < per_byte; i++) {
            expanded[byte * per_byte + i] =
                section->palette[byte >> (i * bits) & ((1 << bits) - 1)];
        }
    }
    const uint8_t *packed = section->cells;
    for (int at = 0; at < SECTION_CELLS / per_byte; at += 8) {
        uint8_t bytes[8]; /* which the cells cannot alias */
        memcpy(bytes, &packed[at], sizeof bytes);
        for (int i = 0; i < 8; i++) {
            memcpy(&cells[(at + i) * per_byte], &expanded[bytes[i] * per_byte],
                   per_byte * sizeof(BlockId));
        }
    }
}

void section_unpack(const Section *section, BlockId cells[SECTION_CELLS]) {
    const Section local = *section; /* which `cells` cannot alias */
    switch (local.bits) {
    case 0:
        for (int cell = 0; cell < SECTION_CELLS; cell++) {
            cells[cell] = local.uniform;
        }
        break;
    case 1:
        unpack_small(&local, cells, 1);
        break;
    case 2:
        unpack_small(&local, cells, 2);
        break;
    case 4:
        unpack_small(&local, cells, 4);
        break;
    default:
        for (int cell = 0; cell < SECTION_CELLS; cell++) {
            cells[cell] = section_get(&local, cell);
        }
    }
}

void section_set(Section *section, int cell, BlockId block) {
    if (section->bits == 0) {
        BlockId uniform = section->uniform;
        if (block == uniform) {
            return;
        }
        /* Four bits at once: a section that gains one kind of block soon gains more. */
        section_allocate(section, 4);
        memset(section->cells, 0, section_cell_bytes(section));
        section->palette[section->palette_size++] = uniform;
    }
    if (section->bits == DIRECT_BITS) {
        store(section, cell, block);
        return;
    }
    unsigned index = palette_index(section->palette, section->palette_size, block);
    if (index == palette_room(section)) {
        BlockId cells[SECTION_CELLS];
        section_unpack(section, cells);
        cells[cell] = block;
        section_pack(section, cells);
        return;
    }
    if (index == section->palette_size) {
        section->palette[section->palette_size++] = block;
    }
    store(section, cell, index);
}

void section_encode(const Section *section, Buffer *out) {
    buffer_number(out, section->bits, 1);
    if (section->bits == 0) {
        buffer_number(out, section->uniform, 2);
        return;
    }
    buffer_number(out, section->palette_size, 2);
    for (int i = 0; i < section->palette_size; i++) {
        buffer_number(out, section->palette[i], 2);
    }
    buffer_append(out, section->cells, section_cell_bytes(section));
}

static bool cells_are_valid(const Section *section, size_t id_count) {
    bool valid = true;
    if (section->bits == DIRECT_BITS) {
        for (int cell = 0; cell < SECTION_CELLS; cell++) {
            valid &= section_get(section, cell) < id_count;
        }
        return valid;
    }
    for (int shift = 0; shift < 8; shift += section->bits) {
        uint8_t mask = (uint8_t)(((1U << section->bits) - 1) << shift), highest = 0;
        for (size_t at = 0; at < section_cell_bytes(section); at++) {
            uint8_t index = section->cells[at] & mask;
            highest = index > highest ? index : highest;
        }
        valid &= highest >> shift < section->palette_size;
    }
    return valid;
}

void section_decode(Section *section, Reader *reader, size_t id_count) {
    int bits = (int)read_at_most(reader, 1, DIRECT_BITS);
    reader->failed |= (bits & (bits - 1)) != 0;
    if (bits == 0 || reader->failed) {
        section_fill(section, (BlockId)read_at_most(reader, 2, id_count - 1));
        return;
    }
    section_allocate(section, bits);
    section->palette_size = (uint16_t)read_at_most(reader, 2, palette_room(section));
    for (int i = 0; i < section->palette_size; i++) {
        section->palette[i] = (BlockId)read_at_most(reader, 2, id_count - 1);
    }
    Bytes cells = read_bytes(reader, section_cell_bytes(section));
    if (cells.data) {
        memcpy(section->cells, cells.data, cells.size);
        reader->failed |= !cells_are_valid(section, id_count);
    }
}
