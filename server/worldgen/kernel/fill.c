/* From columns to cells, and from cells to packed sections. */
#include "server/worldgen/kernel/entries.h"
#include "server/worldgen/kernel/vector.h"

void KERNEL(fill_layers)(const Strata *strata, const Hollows *hollows, int layers,
                         Material *cells) {
    memset(cells, MATERIAL_BEDROCK, CHUNK_COLUMNS);
    for (int at = 0; at < CHUNK_COLUMNS; at += VECTOR_BYTES) {
        Octets height = load_octets(&strata->height[at]), top = load_octets(&strata->top[at]);
        Octets soil_from = load_octets(&strata->soil_from[at]),
               soil = load_octets(&strata->soil[at]);
        Octets subsoil_from = load_octets(&strata->subsoil_from[at]);
        Octets subsoil = load_octets(&strata->subsoil[at]), lid = load_octets(&strata->lid[at]);
        for (int layer = 1, sea = strata->sea_level; layer < layers; layer++) {
            Octets y = all_octets((uint8_t)layer);
            Octets cell =
                choose_octets((Octets)(y >= subsoil_from), subsoil, all_octets(MATERIAL_STONE));
            cell = choose_octets((Octets)(y >= soil_from), soil, cell);
            cell = choose_octets((Octets)(y == height), top, cell);
            Octets above =
                layer == sea ? lid : all_octets(layer < sea ? MATERIAL_WATER : MATERIAL_AIR);
            cell = choose_octets((Octets)(y > height), above, cell);
            Octets hollow = load_octets(&hollows->bits[layer / 8][at]) & (uint8_t)(1 << layer % 8);
            store_octets(&cells[layer * CHUNK_COLUMNS + at], cell & (Octets)(hollow == 0));
        }
    }
}

/* Gives the material's cells the palette index, and returns whether there are any. */
static bool number_cells(const Material *cells, Material material, uint8_t index,
                         uint8_t *indices) {
    Octets found = {0};
    for (int at = 0; at < SECTION_CELLS; at += VECTOR_BYTES) {
        Octets same = (Octets)(load_octets(&cells[at]) == material);
        found |= same;
        store_octets(&indices[at], load_octets(&indices[at]) | (same & index));
    }
    return any_octet(found);
}

/* Joins each two bytes, of `bits` each, into one. `to` may be `from`. */
static void join_pairs(const uint8_t *from, int count, int bits, uint8_t *to) {
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a pair's first byte is its low one");
    typedef uint16_t Pairs __attribute__((vector_size(VECTOR_BYTES)));
    typedef uint8_t Joined __attribute__((vector_size(VECTOR_BYTES / 2)));
    for (int at = 0; at < count; at += VECTOR_BYTES) {
        Pairs pairs = (Pairs)load_octets(&from[at]);
        Joined joined = __builtin_convertvector(pairs | pairs >> (8 - bits), Joined);
        memcpy(&to[at / 2], &joined, sizeof joined);
    }
}

void KERNEL(pack_section)(const Material *cells, const Materials *materials, uint64_t candidates,
                          int least_bits, Section *section) {
    _Alignas(VECTOR_BYTES) uint8_t indices[SECTION_CELLS] = {0};
    BlockId palette[MATERIALS_MAX];
    int size = 0;
    for (; candidates; candidates &= candidates - 1) {
        Material material = (Material)__builtin_ctzll(candidates);
        palette[size] = materials->blocks[material];
        size += number_cells(cells, material, (uint8_t)size, indices);
    }
    if (size <= 1) {
        section_fill(section, materials->blocks[cells[0]]);
        return;
    }
    int bits = least_bits, count = SECTION_CELLS;
    while (size > 1 << bits) {
        bits *= 2;
    }
    for (int joined = bits; joined < 8; joined *= 2, count /= 2) {
        join_pairs(indices, count, joined, indices);
    }
    section_allocate(section, bits);
    memcpy(section->cells, indices, (size_t)count);
    memcpy(section->palette, palette, (size_t)size * sizeof *palette);
    section->palette_size = (uint16_t)size;
}
